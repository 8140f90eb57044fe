from dataclasses import replace

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.cards.holdings import HOLDING_CARDS, STARTING_HAND_OF
from holdem_lab.engine.driver import play_batch, play_in_turn
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.match_luck import scoring
from holdem_lab.engine.match_luck.scoring import luck_terms
from holdem_lab.engine.match_luck.terms import TERMS
from holdem_lab.engine.score import weighted_luck
from holdem_lab.engine.setup import checked_setup
from tests.released.results import STORED

pytestmark = pytest.mark.slow


class Vengeful:
    """Raises and calls more once it has been bet into often in this session."""

    def __call__(self, view, rng):
        self.turns = getattr(self, "turns", 0) + 1
        if view.to_call:
            self.bets_faced = getattr(self, "bets_faced", 0) + 1
        is_bullied = getattr(self, "bets_faced", 0) > 0.5 * self.turns
        if view.can_raise and rng.random() < (0.4 if is_bullied else 0.1):
            return hl.raise_to(view.min_raise_to)
        return hl.FOLD if view.to_call and not is_bullied and rng.random() < 0.5 else hl.CALL


def smallest_raise(view, rng):
    return hl.raise_to(view.min_raise_to) if view.can_raise else hl.CALL


def with_gaps():
    """`blueprint`, without a third of its kinds of spot."""
    solved = policy_of("blueprint")
    book = solved.book
    is_lost = (book.parents == 0) & (np.arange(len(book.facts)) % 3 == 0)
    return replace(solved, name="gaps", book=replace(book, facts=book.facts ^ is_lost.astype(np.uint32) << 31))


def setup_of(bots, log="actions", luck=False, **rules):
    rules = hl.Rules(**{"reset_stacks": True, "stack": 500} | rules)
    return checked_setup(lineup(bots), rules=rules, seed=7, log=log, luck=luck)


def measured(bots, sessions, **rules):
    """Each player's bot, chips won, and terms, by hand and seat."""
    setup = setup_of(bots, **rules)
    rows = play_batch(setup, range(sessions))
    players = rows.player_hands.reshape(-1, setup.seats)
    return (
        players["bot"],
        players["stack_after"] - players["stack_before"],
        luck_terms(setup, rows, 0.4).swapaxes(1, 2),
    )


@pytest.mark.parametrize(
    ("bots", "sessions", "rules"),
    [
        (["blueprint", "cleo"], 400, {}),
        (["blueprint", Vengeful()], 150, {}),
        ([with_gaps(), "dara"], 200, {}),
        (["blueprint", "blueprint", "cleo", "random"], 120, {"stack": (130, 300, 900, 15), "ante": 4}),
        (["blueprint", "dara", "caller"], 30, {"seats": 10, "ante": 20, "big_blind_ante": True}),
    ],
    ids=["heads-up", "a bot that adapts", "unknown spots", "side pots", "ten seats"],
)
def test_every_term_has_mean_zero_for_every_bot_and_moves_no_chips(bots, sessions, rules):
    seated, _, terms = measured(bots, sessions, **rules)
    for bot in np.unique(seated):
        own = (terms * (seated == bot)[..., None]).sum(axis=1)
        assert (np.abs(own.mean(axis=0)) < 4 * own.std(axis=0) / len(own) ** 0.5).all()
    np.testing.assert_allclose(terms.sum(axis=1), 0, atol=1e-6)


def test_the_rivers_term_adds_up_to_exactly_zero_over_the_cards_that_might_have_come():
    setup = setup_of(["blueprint", "dara", "caller"], stack=(200, 900, 2_000))
    rows, total = play_batch(setup, range(1)), 0
    has_river, board = rows.hands["board"][:, 4] >= 0, rows.hands["board"].copy()
    seen = np.hstack([board[:, :4], HOLDING_CARDS[rows.player_hands["cards"]].reshape(len(board), -1)])
    for card in range(52):
        may_come = has_river & (seen != card).all(axis=1)
        rows.hands["board"][:, 4] = np.where(may_come, card, board[:, 4])
        total += (terms := luck_terms(setup, rows, 0)[:, TERMS.index("river")] * may_come[:, None])
    assert np.abs(terms).max() > 100
    np.testing.assert_allclose(total, 0, atol=1e-6)


def test_an_all_in_is_worth_its_equity():
    rows = play_batch(setup_of(["maniac"] * 2, luck=True, stack=2_000), range(10))
    terms = luck_terms(setup_of(["maniac"] * 2, stack=2_000), rows, 0)
    first, second = STARTING_HAND_OF[rows.player_hands["cards"]].reshape(-1, 2).T
    expected = hl.heads_up_matrix().to_numpy()[first, second]
    board_luck = terms[:, TERMS.index("flop") : TERMS.index("river") + 1, 0].sum(axis=1)
    assert ((rows.player_hands["stack_after"][::2] - board_luck) / 4_000 - expected).std() < 0.03  # 0.47 with the luck


def test_a_raising_war_longer_than_the_trail_is_measured_as_far_as_it_goes():
    bots = [smallest_raise, smallest_raise, hl.profile("dara", bluff=0.9, bluff_raise=0.5), "blueprint"]
    _, won, terms = measured(bots, 2, stack=20_000)
    assert (won - terms.sum(axis=2)).var() < won.var() / 2


@pytest.mark.parametrize(("bots", "cut"), [(["ada", "bruno"], 6.5), (["ada", "cleo"], 4), (["blueprint", "ada"], 8)])
def test_a_match_needs_far_fewer_hands_than_plain_results_at_100_big_blinds(bots, cut):
    setup = replace(setup_of(bots, luck=True, stack=2_000), rotations=2)
    players = play_batch(setup, range(400)).player_hands
    own = players[players["bot"] == 0]
    won = own["stack_after"] - own["stack_before"]
    assert 2 * won.var() / (won - own["luck"]).reshape(-1, 2, 100).sum(axis=1).var() > cut


def test_a_sessions_luck_is_the_same_in_any_batch_and_in_a_study_and_leaves_play_alone():
    setup = replace(setup_of(["blueprint", "dara", "cleo"], log="standings", luck=True), pin_last=True)
    whole, plain = (play_batch(each, range(14)).standings for each in (setup, replace(setup, luck=False)))
    assert (whole["score"] == plain["score"]).all()
    assert (play_batch(setup, range(9, 14)).standings["score_luck"] == whole["score_luck"][27:]).all()
    [studied] = play_in_turn([setup], range(14))
    assert (studied.standings["score_luck"] == whole["score_luck"][whole["bot"] == 2]).all()


@pytest.mark.parametrize("name", ["dara", "blueprint"])
def test_candidates_that_play_alike_have_the_same_luck_whatever_their_kinds(name):
    def asks(view, rng):
        return view.ask(name)

    rules = hl.Rules(reset_stacks=True, max_hands=30)
    assert hl.compare(name, asks, field="blueprint", rules=rules, tournaments=6, jobs=1, progress=False).diverged == 0


@pytest.mark.parametrize(("log", "is_kept"), [("hands", False), ("actions", True)])
def test_notes_are_kept_only_with_logged_actions(log, is_kept):
    def explains(view, rng):
        return hl.CALL.because("curious")

    journal = Journal()
    play_batch(setup_of([explains, "dara"], log=log, luck=True, max_hands=5), range(1), journal)
    assert bool(journal.choices) == is_kept


def test_long_sessions_are_measured_a_few_at_a_time_and_keep_only_what_is_logged(monkeypatch):
    setup = setup_of(["dara", "random"], log="hands", luck=True, max_hands=20)
    whole = play_batch(setup, range(3, 8))
    monkeypatch.setattr(scoring, "_HANDS_IN_MEMORY", 40)
    pieced = play_batch(setup, range(3, 8))
    assert all((one == other).all() for one, other in zip(whole, pieced, strict=True))
    assert [len(rows) for rows in pieced] == [10, 100, 200, 0]


def test_the_terms_are_those_with_which_stored_matches_began():
    """To change them, raise `BEHAVIOUR_VERSION`."""
    standings = play_batch(setup_of(["ada", "dara", "random"], luck=True), range(1)).standings
    assert weighted_luck(standings["score_luck"]) == pytest.approx([12.105, -118.714, 106.609], abs=1e-3)


@pytest.mark.parametrize(("other", "luck"), [("random", 131.461), (smallest_raise, 168.576)])
def test_so_are_a_solved_bots_terms_beside_compiled_bots_and_beside_python(other, luck):
    """The antes make every pot large enough for other holdings to be tried."""
    setup = setup_of([hl.load(STORED / "solve").bot, other], luck=True, stack=160, ante=60)
    standings = play_batch(setup, range(3)).standings
    assert weighted_luck(standings["score_luck"][standings["bot"] == 0]).sum() == pytest.approx(luck, abs=1e-3)
