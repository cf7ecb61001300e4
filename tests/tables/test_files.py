import gzip

import pytest

from mlrlearn import MlrError, read_table
from mlrlearn.tables import files


def test_greek_windows_text_needs_its_encoding(read):
    data = "y;πόλη\r\n1,5;Αθήνα\r\n".encode("cp1253")
    with pytest.raises(MlrError, match=r'Line 1 .*encoding="cp1253"'):
        read(data)
    assert read(data, encoding="cp1253").to_dict("list") == {"y": [1.5], "πόλη": ["Αθήνα"]}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("café", "latin-1"),
        ("δόση", "cp737"),
        ("δόση", "mac_greek"),
        ("δόση", "utf-32"),
        ("é", "UTF8"),
    ],
)
def test_any_of_pythons_encodings_can_be_named(read, name, encoding):
    assert list(read(f"{name},y\n1,2\n".encode(encoding), encoding=encoding)) == [name, "y"]


def test_a_binary_file_gets_no_advice_on_encodings(read):
    with pytest.raises(MlrError, match="compressed") as refusal:
        read(gzip.compress(b"y,x\n1,2\n", mtime=0))
    assert "encoding" not in str(refusal.value)


def test_utf16_without_a_mark_needs_its_encoding(read):
    data = "y,x\n1,2\n".encode("utf-16le")
    with pytest.raises(MlrError, match="utf-16le"):
        read(data)
    assert read(data, encoding="utf-16le").to_dict("list") == {"y": [1], "x": [2]}


@pytest.mark.parametrize("content", ["<html><table>", '[{"y": 1}]', b"PK\x03\x04cut short"])
def test_other_formats_are_refused(read, content):
    with pytest.raises(MlrError, match="CSV"):
        read(content)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(MlrError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(MlrError, match="full path"):
        read_table(tmp_path / "absent" / "mine.csv")
    (tmp_path / "mine.csv").touch()
    with pytest.raises(MlrError, match=r'Did you mean "mine\.csv"'):
        read_table(tmp_path / "mine")
    with pytest.raises(MlrError, match="Download the file"):
        read_table("https://example.invalid/mine.csv")
    with pytest.raises(MlrError, match="not a dict"):
        read_table({"y": [1]})


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1_000_000)
    with pytest.raises(MlrError, match=r"1\.2 MB, and the limit is 1 MB"):
        read("1,2\n" * 300_000)
