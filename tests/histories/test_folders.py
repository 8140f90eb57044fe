"""What a folder of histories may hold besides plain files."""

import os
import zipfile

import pytest

import holdem_lab as hl
from holdem_lab.histories import files
from holdem_lab.support.notices import Notice

from .samples import hand, stars

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "hands").mkdir()
    (folder / "a.txt").write_text(stars(1))
    return folder


def pack(path, members, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", packing) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def numbers(run):
    return run.hands["hand_id"].tolist()


@needs_posix
def test_a_linked_folder_is_read_once_though_links_go_in_a_circle(folder, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "b.phh").write_text(hand("p3 f, p1 f", hand=7))
    for link, target in {folder / "one": other, folder / "two": other, other / "back": folder}.items():
        link.symlink_to(target)
    assert numbers(hl.read_hands(folder)) == ["7", "1"]


@needs_posix
def test_whatever_is_passed_over_is_named(folder, monkeypatch):
    os.mkfifo(folder / "pipe.txt")
    (folder / "gone").symlink_to(folder / "nowhere")
    (folder / "locked").mkdir()
    for name in ("more.rar", "most.7z"):
        (folder / name).touch()
    pack(folder / "outer.zip", {"inner.zip": ""})
    scandir = os.scandir

    def refusing(path):  # permissions would not stop root
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    with pytest.warns(Notice) as said:
        assert numbers(hl.read_hands(folder)) == ["1"]
    told = "\n".join(str(each.message) for each in said)
    causes = "pipe.txt: is a pipe", "gone: is a link", "locked: cannot be read", "inner.zip: is an archive within"
    assert all(words in told for words in (*causes, "more.rar: is no .phh", "most.7z"))


def test_an_archive_is_read_as_a_folder_is(folder):
    members = {"2024/b.txt": stars(2).encode("utf-16"), "../c.txt": stars(3), "__MACOSX/._b.txt": "\0", "2024/": ""}
    path = pack(folder / "more.ZIP", members)
    assert numbers(hl.read_hands(folder)) == ["1", "2", "3"] and numbers(hl.read_hands(path)) == ["2", "3"]
    assert len(hl.read_phh(pack(path, {"one.phh": hand()})).hands) == 1
    assert sorted(file.name for file in folder.parent.rglob("*")) == ["a.txt", "hands", "more.ZIP"]


def test_a_damaged_member_costs_only_its_own_hands(folder):
    path = pack(folder / "more.zip", {"b.txt": stars(2), "c.txt": stars(3)}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"Hand #2", b"Hand #9"))
    with pytest.raises(hl.InputError, match=r"more.zip.b.txt: cannot be read: the archive is damaged"):
        hl.read_hands(folder)
    run = hl.read_hands(folder, skip_invalid=True)
    assert numbers(run) == ["1", "3"] and len(run.skipped) == 1


def test_an_archive_that_is_too_large_oddly_packed_or_empty_is_refused(folder, monkeypatch):
    with pytest.raises(hl.InputError, match="unusual compression; unpack"):
        hl.read_hands(pack(folder / "more.zip", {"b.txt": stars(2)}, zipfile.ZIP_BZIP2))
    with pytest.raises(hl.InputError, match=r"more.zip: holds no hand history"):
        hl.read_hands(pack(folder / "more.zip", {}))
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000)
    with pytest.raises(hl.InputError, match="more than the limit of 1,000 bytes"):
        hl.read_hands(pack(folder / "more.zip", {"b.txt": stars(2), "c.txt": stars(3)}))
