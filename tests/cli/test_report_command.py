import pytest

import holdem_lab as hl


@pytest.mark.slow
def test_a_stored_run_gives_the_page_of_the_same_run_in_memory(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = {"bots": ["ada", hl.profile("emil", name="bold", bluff=0.3)], "tournaments": 5, "log": "standings"}
    hl.simulate(**arguments, out="stored")
    ended = command("report", "stored")
    assert (ended.returncode, ended.stdout) == (0, "Wrote report.html\n")
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == hl.simulate(**arguments).report()


def test_a_missing_run_or_a_folder_to_write_over_is_one_message(command, tmp_path):
    missing = command("report", tmp_path / "absent", "--out", tmp_path / "page.html")
    assert missing.returncode == 2 and "absent" in missing.stderr
    folder = command("report", tmp_path / "absent", "--out", tmp_path)
    assert folder.returncode == 2 and "is a folder" in folder.stderr
