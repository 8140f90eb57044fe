import pytest

from holdem_lab.support.errors import InputError
from holdem_lab.support.folders import claimed_folder
from tests.stored import snapshot

OWN = r"state\.json"


def test_a_folder_has_one_writer_at_a_time(tmp_path):
    with claimed_folder(tmp_path / "new" / "deep", OWN) as folder:
        (folder / "state.json").write_text("{}")
        before = snapshot(folder)
        with pytest.raises(InputError, match="another process is writing"), claimed_folder(folder, OWN):
            pass
        assert snapshot(folder) == before
    with claimed_folder(folder, OWN) as again:
        assert (again / "state.json").read_text() == "{}"


def test_a_crash_s_scratch_file_goes_and_the_desktop_s_files_stay(tmp_path):
    for name in (f".{'0' * 32}.partial", ".DS_Store"):
        (tmp_path / name).touch()
    with claimed_folder(tmp_path, OWN):
        assert {path.name for path in tmp_path.iterdir()} == {".DS_Store", ".lock"}


@pytest.mark.parametrize(
    ("name", "cause"), [("file", "not a folder"), ("file/below", "cannot be"), ("x" * 999, "cannot be")]
)
def test_a_path_that_cannot_be_a_folder_is_refused(tmp_path, name, cause):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match=cause), claimed_folder(tmp_path / name, OWN):
        pass
    assert (tmp_path / "file").read_text() == "mine"
