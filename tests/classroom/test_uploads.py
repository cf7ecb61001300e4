"""Folders and zips as learning platforms export them, and as they should not be."""

import os
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from mlrlearn.classroom.instructor.grading import uploads
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(buffer := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def done(sit):
    def done(student):
        path = sit(student).answer().save()
        content = path.read_bytes()
        path.unlink()
        return content

    return done


@pytest.mark.parametrize("packed", [False, True])
def test_an_export_with_its_clutter(done, grade, packed):
    files = {
        "Ελένη_123_file/Lab (1).IPYNB": done("007"),
        "Ελένη_123_file/.ipynb_checkpoints/Lab-checkpoint.ipynb": done("007"),
        "__MACOSX/x/._Lab.ipynb": b"\0\5\26\7",
        "._Lab.ipynb": b"\0\5\26\7",
        "b/work.zip": zipped({"inner.ZIP": zipped({"deep/lab.ipynb": done("008")})}),
        "c/lab.ipynb.txt": b"\xef\xbb\xbf" + done("009"),
        "index.html": b"<html>",
    }
    for name, content in files.items():
        Path("inbox", name).parent.mkdir(parents=True, exist_ok=True)
        Path("inbox", name).write_bytes(content)
    Path("export.zip").write_bytes(zipped(files))
    report = grade("export.zip" if packed else "inbox")
    assert [report.of(student) for student in ("007", "008", "009")] == [("3", "graded")] * 3
    assert sorted(row["status"] for row in report.files.values()) == [*["graded"] * 3, "ignored"]


def test_odd_names_are_only_names(done, grade, course):
    files = {"../../out.ipynb": done("007"), "=1+1\n<b>\\a.ipynb": done("008") + b"x"}
    Path("export.zip").write_bytes(zipped(files))
    report = grade("export.zip")
    assert report.of("007") == ("3", "graded") and not list(course.parent.rglob("out.ipynb"))
    assert report.rows["008"]["file"] == "'=1+1?<b>/a.ipynb"
    assert "<b>" not in report.page("class")


def test_zips_that_cannot_be_read_stop_nothing(done, grade):
    good = zipped({"a.ipynb": done("008")})
    locked = bytearray(good)
    locked[good.index(b"PK\1\2") + 8] |= 1
    files = {
        "cut.zip": good[:-30],
        "garbled.zip": good[:200] + bytes(50) + good[250:],
        "locked.zip": locked,
        "bzip.zip": zipped({"a.ipynb": done("008")}, ZIP_BZIP2),
        "deep.zip": zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": good})})}),
        "huge.zip": zipped({"a.ipynb": b" " * (MOST_BYTES + 1)}),
        "z.ipynb": done("007"),
    }
    Path("export.zip").write_bytes(zipped(files))
    report = grade("export.zip")
    assert [row["status"] for row in report.files.values()] == [
        *["unreadable"] * 4,
        *["oversized"] * 2,
        "graded",
    ]
    assert "password" in report.files["locked.zip/a.ipynb"]["note"]


@pytest.mark.parametrize(("limit", "value"), [("MOST_ZIP_BYTES", 10**5), ("MOST_ZIP_FILES", 50)])
def test_a_bomb_uses_up_only_its_own_allowance(done, grade, monkeypatch, limit, value):
    monkeypatch.setattr(uploads, limit, value)
    layer = zipped({f"{at}.ipynb": b" " * 2000 for at in range(20)})
    Path("inbox/bomb.zip").write_bytes(zipped({f"{at}.zip": layer for at in range(20)}))
    Path("inbox/next.zip").write_bytes(zipped({"a.ipynb": done("007")}))
    report = grade()
    assert len(report.files) < 70 and report.files["bomb.zip/19.zip"]["status"] == "oversized"
    assert report.of("007") == ("3", "graded")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no named pipes among files")
def test_a_pipe_or_a_loop_of_links_is_passed_over(course, grade):
    os.mkfifo("inbox/pipe.ipynb")
    Path("inbox/loop").symlink_to(course / "inbox")
    Path("inbox/gone.ipynb").symlink_to("nowhere")
    assert grade().files == {}


def test_submissions_that_are_no_folder_or_zip_are_refused(course, mlrlearn):
    Path("export.zip").write_bytes(b"PK")
    assert "Download it again" in mlrlearn("grade", "set", "export.zip", "--out", "r").output
    assert not Path("r").exists()
