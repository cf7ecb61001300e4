@echo off
rem Double-click this file to start the course on Windows. The first start installs it.
setlocal
pushd "%~dp0"
if not exist pyproject.toml goto not_unpacked
echo Starting the course. The first time takes a few minutes, and needs the network.

rem The Microsoft Store's Python has no py command, and its pip needs --no-user.
set install_uv=-m pip install --quiet --no-user --target .uv uv
if not exist .uv\bin\uv.exe py %install_uv% 2>nul
if not exist .uv\bin\uv.exe python %install_uv%
if not exist .uv\bin\uv.exe goto no_uv

rem Use the network only for what is not on this computer yet.
set install=.uv\bin\uv.exe sync --frozen --inexact --no-dev --no-editable
%install% --offline 2>nul
if %errorlevel% neq 0 %install%
if %errorlevel% neq 0 goto failed

.uv\bin\uv.exe run --no-sync mlrlearn %*
if %errorlevel% neq 0 goto failed
exit /b 0

:not_unpacked
echo This file needs the rest of the course beside it.
echo Right-click the ZIP file, choose Extract All, and open this file in the new folder.
goto failed

:no_uv
echo The first start needs the network, and Python from https://www.python.org/downloads/.

:failed
echo The course stopped with an error. For help, see docs\studying.md.
pause
exit /b 1
