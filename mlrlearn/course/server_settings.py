"""What JupyterLab's server and the slides' server have in common."""

import os

SERVER_SETTINGS = {
    "ip": "127.0.0.1",
    "allow_root": True,
    "kernel_spec_manager_class": "mlrlearn.course.kernel.OwnKernel",
    "log_level": "WARN",  # the address to open is still shown
    # The browser is sent to a file, since other users could read a token in its command line.
    # On Windows they cannot, and the Microsoft Store's Python hides that file from the browser.
    "use_redirect_file": os.name != "nt",
}
