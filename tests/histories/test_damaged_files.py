"""Hand histories in other encodings, cut short, or left by an export that was stopped."""

import shutil
import warnings

import pytest

import holdem_lab as hl
from holdem_lab.runs import exporting
from holdem_lab.support.notices import Notice


def hand(number, name="Ann"):
    return (
        f'[{number}]\nvariant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n_tournament = 0\n'
        f'players = ["{name}", "Bob"]\nstarting_stacks = [50, 50]\nactions = ["p2 f"]\n'
    )


@pytest.fixture
def file(tmp_path):
    def file(*pieces):
        data = b"".join(piece if isinstance(piece, bytes) else piece.encode() for piece in pieces)
        (tmp_path / "hands.phhs").write_bytes(data)
        return tmp_path / "hands.phhs"

    return file


def test_names_that_look_the_same_are_one_player(file):
    names = ["Zoë K", "Zoe\u0308 K", "Zoë\xa0K ", "\u200bZoë K"]
    assert hl.read_phh(file(*(hand(number, name) for number, name in enumerate(names)))).bots == ("Zoë K", "Bob")


def test_a_folder_in_two_encodings_has_one_player_and_the_guess_is_told(file, tmp_path):
    (tmp_path / "more.phhs").write_bytes(hand(1, "Zoë").encode())
    with pytest.warns(Notice, match=r'not UTF-8.*cp1252: line 7 has .*"Zoë".*encoding='):
        assert hl.read_phh(file(hand(2, "Zoë").encode("cp1252")).parent).bots == ("Zoë", "Bob")


def test_a_line_that_would_pass_for_utf8_is_read_as_the_rest_of_its_file(file):
    path = file((hand(1, "小强") + "# 第二手\n" + hand(2, "小强")).encode("gbk"))
    assert "小强".encode("gbk").decode() == "Сǿ"
    assert hl.read_hands(path, encoding="gbk").bots == ("小强", "Bob")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("ソ表", "shift_jis"), ("山田", "iso2022_jp"), ("Ann", "UTF-16-LE")]
)
def test_a_named_encoding_is_used_without_a_word(file, name, encoding):
    with warnings.catch_warnings(action="error", category=Notice):
        assert hl.read_phh(file(hand(1, name).encode(encoding)), encoding=encoding).bots == (name, "Bob")


def test_utf8_among_files_in_a_named_encoding_is_still_read_and_that_is_told(file, tmp_path):
    file(hand(2, "Иван").encode("cp1251"))
    (tmp_path / "more.phhs").write_bytes(hand(1, "Иван").encode())
    with pytest.warns(Notice, match="more.phhs: was read as UTF-8"):
        assert hl.read_phh(tmp_path, encoding="cp1251").bots == ("Иван", "Bob")


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "is not written in utf-8"), ("hex", "not known"), (5, "not known")]
)
def test_an_encoding_that_cannot_be_right_is_refused(file, encoding, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.read_phh(file(hand(1, "Иван").encode("cp1251")), encoding=encoding)


def test_the_command_tells_its_guesses_in_one_line_and_takes_an_encoding(file, command, tmp_path):
    shutil.copy(file(hand(1, "Иван").encode("cp1251")), tmp_path / "more.phhs")
    (note,) = command("import", tmp_path).stderr.splitlines()
    assert note.startswith("Note: ") and "1 more file" in note and "--encoding" in note
    for name in ("import", "replay"):
        done = command(name, tmp_path / "more.phhs", "--encoding", "cp1251")
        assert "Иван" in done.stdout and not done.stderr


def test_a_file_cut_anywhere_in_its_last_hand_loses_only_that_hand(tmp_path):
    lengths = range(1, len(hand(3)) - 1)
    for length in lengths:
        (tmp_path / f"{length}.phhs").write_text(hand(1) + hand(2) + hand(3)[:length])
    run = hl.read_phh(tmp_path, skip_invalid=True)
    assert run.hands.groupby("tournament").size().tolist() == [2] * len(lengths) and len(run.skipped) == len(lengths)


def test_broken_toml_costs_only_its_own_hand_and_is_refused_by_line(file):
    path = file(hand(1), hand(2, 'A"nn'), hand(3), hand(3))
    run = hl.read_phh(path, skip_invalid=True)
    assert run.hands[["tournament", "hand"]].to_numpy().tolist() == [[0, 0], [0, 2]]
    assert "line 28 repeats an earlier heading" in run.skipped[1]
    with pytest.raises(hl.InputError, match=r"hand 2: is not valid TOML: line 16.*--skip-invalid"):
        hl.read_phh(path)


@pytest.mark.parametrize("step", ["_write_hands", "move"])
def test_a_stopped_export_leaves_nothing_and_a_crashed_one_cannot_pass_for_whole(tmp_path, monkeypatch, step):
    run, real, calls = hl.simulate(["maniac", "caller"], tournaments=3, jobs=1), getattr(exporting, step), []
    stopped, crashed = tmp_path / "stopped", tmp_path / "crashed"

    def stop_at_the_third(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            with pytest.raises(hl.InputError, match="another process is writing"):
                run.to_phh(stopped)
            shutil.copytree(stopped, crashed, ignore=shutil.ignore_patterns(".lock"))  # as `kill -9` would leave it
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(exporting, step, stop_at_the_third)
    with pytest.raises(KeyboardInterrupt):
        run.to_phh(stopped)
    assert not stopped.exists()
    with pytest.raises(hl.InputError, match="an export that never finished"):
        hl.read_phh(crashed, skip_invalid=True)
    run.to_phh(crashed, [2])
    assert [file.name for file in crashed.iterdir()] == ["tournament-000002.phhs"]


def test_csv_passes_no_escape_to_the_terminal(file, command):
    printed = command("import", file(hand(1, r"\u001b[2JAnn")), "--format", "csv").stdout
    assert "\x1b" not in printed and r"\x1b[2JAnn" in printed
