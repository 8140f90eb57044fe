"""What a replay's page is given to draw."""

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import STARTING_HANDS


def play(bots=None, tournaments=1, **options):
    return hl.simulate(bots, tournaments=tournaments, seed=1, jobs=1, log="actions", **options)


def decisions(replay):
    return [(hand, frame) for hand in replay._play()["hands"] for frame in hand["frames"] if "why" in frame]


def check_chips(run, number):
    """No frame makes or loses a chip, and each choice is made on the pot that the log gives."""
    pots = run.actions.query("tournament == @number").set_index(["hand", "step"])["pot"]
    chips = run.player_hands.query("tournament == @number").groupby("hand")["stack_before"].sum()
    for hand in run.replay(number)._play()["hands"]:
        for before, frame in zip([None, *hand["frames"]], hand["frames"][:-1], strict=False):
            stacks, bets, *_ = zip(*frame["seats"], strict=True)
            assert sum(bets) + sum(frame["pots"]) == frame["pot"]
            assert None in stacks or sum(stacks) + frame["pot"] == chips[hand["number"]]
            assert "step" not in frame or before["pot"] == pots[hand["number"], frame["step"]]


@pytest.mark.slow
@pytest.mark.parametrize("big_blind_ante", [False, True])
def test_every_frame_holds_all_the_chips_with_antes_and_short_stacks(big_blind_ante):
    rules = hl.Rules(seats=5, stack=90, ante=9, big_blind_ante=big_blind_ante, hands_per_level=2)
    run = play(["random", "caller"], 20, rules=rules)
    for number in range(20):
        check_chips(run, number)


def test_a_profile_shows_a_range_whenever_it_rolled_out_its_equity():
    run = play(["ada", "emil:read_bet=0.2", "cleo"], rules=hl.Rules(seats=4))
    logged = run.actions.set_index(["hand", "step"])
    shown = {(hand["number"], frame["step"]): bool(frame["why"]["ranges"]) for hand, frame in decisions(run.replay(0))}
    assert all(shown[place] for place in logged.query("street != 'preflop'").index)
    assert not any(shown[hand, 0] for hand in range(10))  # the first to act goes by the preflop table


def test_the_range_read_from_a_raise_is_heavier_in_aces_than_in_seven_deuce():
    drawn = play(["ada", "bruno"], rules=hl.Rules(reset_stacks=True, max_hands=20)).replay(0)._play()
    answers = [hand["frames"][2] for hand in drawn["hands"] if hand["frames"][1]["lines"][0][1].startswith("raises")]
    assert answers
    for frame in answers:
        ((opponent, number),) = frame["why"]["ranges"]
        weights = dict(zip(STARTING_HANDS, drawn["ranges"][number], strict=True))
        assert opponent != frame["actor"] and weights["AA"] == "9" and weights["72o"] < "3"


def test_a_bot_that_read_no_range_is_given_none():
    def reads(view, rng):
        view.equity()
        return hl.CALL

    def assumes(view, rng):
        view.equity(ranges="QQ+, 72o")
        return hl.CALL

    run = play([reads, assumes, "blueprint"], rules=hl.Rules(max_hands=4))
    readers = {
        hand["players"][each["actor"]]["name"] for hand, each in decisions(run.replay(0)) if each["why"]["ranges"]
    }
    assert readers == {"reads"}


def test_a_mixing_bots_chances_are_those_of_the_logged_game_though_a_python_bot_would_not_play_it_again():
    answers, rules = [hl.CALL], hl.Rules(reset_stacks=True, max_hands=6)
    run = play({"fickle": lambda view, rng: answers[0], "solved": "blueprint"}, rules=rules)
    as_played = str(run.replay(0))
    answers[0] = hl.FOLD
    assert str(run.replay(0)) == as_played
    assert as_played.count("its chances") == (run.actions["bot"] == "solved").sum()


def test_a_match_is_charted_by_its_winnings_with_no_word_of_prizes_or_places():
    run = play(["maniac", "caller"], rules=hl.Rules(reset_stacks=True, max_hands=30))
    replay, hands = run.replay(0), run.player_hands
    for name, points in replay._play()["lines"]:
        gains = hands[hands["bot"] == name].eval("stack_after - stack_before")
        assert [chips for _, chips in points] == [0, *np.cumsum(gains)]
    told = replay.to_html().partition("</script>")[2].partition('">')[2].partition("<img")
    assert (hands["stack_after"] == 0).any() and "bb/100" in str(replay)
    assert not any(word in str(replay) + told[0] for word in ("prize", "place", "1st")) and " is out" not in told[2]


@pytest.mark.slow
def test_a_usual_tournaments_page_is_under_300_kb():
    run = play(tournaments=9, rules=hl.Rules(seats=6))
    longest = run.hands["tournament"].value_counts().idxmax()
    assert len(run.replay(longest).to_html().encode()) < 300_000
