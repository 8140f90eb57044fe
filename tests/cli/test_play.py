import io
import re

import pytest


@pytest.fixture
def play(command, monkeypatch):
    def play(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return command("play", *arguments)

    return play


def told(done):
    """The lines about the table, without prompts and complaints."""
    return [line for line in done.stdout.splitlines() if line.startswith(("  ", "Hand"))]


def test_the_same_seed_and_choices_replay_exactly(play):
    first, second, other = (play(["c"] * 12, "--seed", seed) for seed in (4, 4, 5))
    assert first.stdout == second.stdout and told(first) != told(other)
    assert first.returncode == 0 and first.stdout.endswith("Goodbye.\n") and not first.stderr


def test_a_typo_asks_again_and_changes_nothing(play):
    typos = ["", "x", "r", "r 1", "raise 999999", "r -5", "r 1e3", "²", "9" * 5_000, "\x1b[2J"]
    clean, clumsy = play(["r 200", "c", "f"]), play([*typos, "  RAISE  to 200 ", "C", "Fold"])
    assert told(clumsy) == told(clean) and any("raises to 200" in line for line in told(clean))
    assert clumsy.stdout.count("[q]uit") == clean.stdout.count("[q]uit") + len(typos)


@pytest.mark.parametrize("opponents", [1, 3, 5])
def test_the_person_sees_only_their_own_cards_and_those_shown_down(play, opponents):
    lines = told(play(["c"] * 25, "--opponents", opponents))
    assert len(list(filter(re.compile(r" 1,500\b").search, lines[1 : lines.index("  Preflop")]))) == opponents + 1
    with_cards = [line for line in lines if line.startswith("    ") and re.search(r"\b[2-9TJQKA][cdhs]\b", line)]
    assert with_cards and all(line.startswith("    you") or " shows " in line for line in with_cards)
    assert not any("equity" in line for line in lines)


@pytest.mark.slow
def test_after_busting_the_person_can_fast_forward_or_start_again(play):
    # Folding every hand is sure to lose, and the bots' stacks outlast it.
    options = "caller", "caller", "caller", "--stack", 200, "--blind-growth", 1, "--seed", 1
    folds = play(["fold"] * 500, *options).stdout.partition("The others play on")[0].count("[q]uit")
    watched, restarted = (play(["fold"] * folds + typed, *options).stdout for typed in (["?", "f", "q"], ["s"]))
    assert re.search(r"You finish (3rd|4th) of 4", watched) and "1st: caller" in watched
    assert "Tournament 1" not in watched
    assert "1st: caller" not in restarted and "Tournament 1 of seed 1" in restarted


def test_the_person_can_win(play):
    assert "You win!\n1st: you" in play(["a"] * 100, "folder", "--stack", 100).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--opponents", 0], "opponents: must be a whole number from 1 to 5"),
        (["--opponents", 6], "opponents: must be a whole number from 1 to 5"),
        (["--opponents", 2, "--seats", 5], "leave out --seats"),
        (["ada:name=you"], "two different bots are called 'you'"),
    ],
)
def test_a_table_that_cannot_be_set_is_refused(play, arguments, cause):
    done = play([], *arguments)
    assert done.returncode == 2 and cause in done.stderr and not done.stdout
