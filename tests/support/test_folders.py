import pytest
from pydantic import BaseModel

from holdem_lab.support.errors import InputError
from holdem_lab.support.files import write_text
from holdem_lab.support.folders import WorkFolder
from tests.stored import snapshot


class Count(BaseModel):
    format: str = "holdem-lab count"
    format_version: int = 1
    steps: int = 0


class Counting(WorkFolder[Count]):
    WORK, INDEX, MODEL = "count", "count.json", Count


def claimed(path):
    return Counting(path).claimed(Count())


def test_a_folder_has_one_writer_at_a_time(tmp_path):
    with claimed(path := tmp_path / "new" / "deep") as folder:
        folder.commit(steps=3)
        before = snapshot(path)
        with pytest.raises(InputError, match="another process is writing"), claimed(path):
            pass
        assert snapshot(path) == before
    with claimed(path) as again:
        assert again.index.steps == 3


def test_a_new_kind_of_folder_is_protected_without_being_listed_anywhere(tmp_path):
    with claimed(tmp_path):
        pass
    for name in ("count.json", "history.csv", ".lock"):
        with pytest.raises(InputError, match="is part of the run or study"):
            write_text(tmp_path / name, "lost")


def test_a_crash_s_scratch_file_goes_and_the_desktop_s_files_stay(tmp_path):
    for name in (f".{'0' * 32}.partial", ".DS_Store"):
        (tmp_path / name).touch()
    with claimed(tmp_path):
        assert {path.name for path in tmp_path.iterdir()} == {".DS_Store", ".lock", "count.json"}


@pytest.mark.parametrize(
    ("name", "cause"), [("file", "not a folder"), ("file/below", "cannot be"), ("x" * 999, "cannot be")]
)
def test_a_path_that_cannot_be_a_folder_is_refused(tmp_path, name, cause):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match=cause), claimed(tmp_path / name):
        pass
    assert (tmp_path / "file").read_text() == "mine"
