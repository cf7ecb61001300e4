from concurrent.futures import ThreadPoolExecutor

import pytest

from mlrlearn import storage
from mlrlearn.storage import Store


def count(content):
    return {"count": content.get("count", 0) + 1}


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: Store("a", 1).update(count), range(40)))
    assert Store("a", 1).read() == {"count": 40}


@pytest.mark.parametrize("damage", [b"", b'{"count": ', b"[1]", b"\xff\0", b"[" * 10**5], ids=len)
def test_a_damaged_file_starts_afresh(damage):
    store = Store("a", 1)
    store.update(count)
    store.path.write_bytes(damage)
    assert store.read() == {}
    assert store.update(count) and store.read() == {"count": 1}


def test_a_folder_that_cannot_be_written_raises_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(storage.VARIABLE, str(tmp_path / "file" / "folder"))
    assert not Store("a", 1).update(count)
    assert Store("a", 1).read() == {}


def test_a_failed_write_leaves_the_old_content(monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    Store("a", 1).update(count)
    monkeypatch.setattr(storage.os, "fsync", full)
    assert not Store("a", 1).update(count)
    assert Store("a", 1).read() == {"count": 1}


def test_names_and_versions_have_files_of_their_own_in_one_folder():
    stores = [Store("a", 1), Store("a", 2), Store("../a", 1), Store("Άσκηση: 1?", 1)]
    assert all(store.update(count) and store.read() == {"count": 1} for store in stores)
    assert len({store.path.parent for store in stores}) == 1
