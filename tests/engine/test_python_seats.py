import functools
import gc
import pickle
import sys
import types

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from experiments.bots import example_bot
from holdem_lab.bots.python.history import Action

FRAMES = ("standings", "hands", "player_hands", "actions")
FIVE = ("ada", "bruno", "cleo", "dara", "emil")


def play(bots, tournaments=5, **options):
    return hl.simulate(bots, tournaments=tournaments, **{"seed": 3, "log": "actions", "jobs": 1} | options)


def assert_same_frames(first, second, names=FRAMES):
    for name in names:
        pd.testing.assert_frame_equal(getattr(first, name), getattr(second, name))


def forwarding_to(bot):
    return lambda view, rng: view.ask(bot)


class Tiring:
    """Raises at random until it has made 20 decisions, so stale memory or a shared generator would show."""

    def __init__(self):
        self.decisions = 0

    def __call__(self, view, rng):
        self.decisions += 1
        if self.decisions < 20 and view.can_raise and rng.random() < 0.5:
            return hl.raise_to(view.min_raise_to)
        return hl.CALL


@pytest.fixture(scope="module")
def watched():
    """A run with side pots and antes, and the last-seen views of its one Python bot, kept until after it ended."""
    views = []

    def watcher(view, rng):
        views.append(view)
        return view.ask("dara")

    run = play([watcher, "bruno", "dara", "random"], rules=hl.Rules(ante=3))
    return run, list(zip(views, run.actions.query("bot == 'watcher'").itertuples(), strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("log", ["standings", "hands", "actions"])
def test_a_bot_that_forwards_to_a_profile_plays_exactly_its_tournaments(log):
    bots = {name: name for name in FIVE} | {"bold": hl.profile("emil", bluff=0.4, read_bet=0.3), "random": "random"}
    options = {"tournaments": 10, "log": log, "luck": True, "rules": hl.Rules(seats=6, ante=2)}
    direct = play(bots, **options)
    logged = [name for name in FRAMES if direct._source.has(name)]
    assert_same_frames(play({name: forwarding_to(bot) for name, bot in bots.items()}, **options), direct, logged)
    assert_same_frames(play(bots | {"cleo": forwarding_to("cleo")}, **options), direct, logged)


@pytest.mark.slow
def test_a_view_agrees_with_the_logged_frames(watched):
    run, seen = watched
    hands = run.hands.set_index(["tournament", "hand"])
    players = run.player_hands.set_index(["tournament", "hand", "seat"])
    actions = dict(list(run.actions.groupby(["tournament", "hand"])))
    for view, row in seen:
        hand, player = hands.loc[row.tournament, row.hand], players.loc[row.tournament, row.hand, row.seat]
        assert (view.hand, view.seat, view.street, view.to_call, view.pot) == (
            (row.hand, row.seat, row.street, row.to_call, row.pot)
        )
        assert (view.cards, view.starting_hand, view.position) == (player.cards, player.starting_hand, player.position)
        assert (view.button, view.small_blind, view.big_blind, view.ante) == (
            (hand.button, hand.small_blind, hand.big_blind, hand.ante)
        )
        assert view.board == hand.board[: {"preflop": 0, "flop": 6, "turn": 8, "river": 10}[view.street]]
        assert view.price == pytest.approx(row.price)
        assert view.names[view.seat] == "watcher" and view.live[view.seat]
        assert sum(view.stacks) + view.pot == 4 * view.rules.stack
        assert view.max_raise_to == view.stack + view.bets[view.seat]
        earlier = actions[row.tournament, row.hand].iloc[: row.step]
        assert view.actions == tuple(earlier[list(Action._fields)].itertuples(index=False, name=None))


def test_history_holds_the_earlier_hands_with_only_the_cards_shown_down(watched):
    run, seen = watched
    assert all([hand.hand for hand in view.history] == list(range(view.hand)) for view, _ in seen)
    last_views = {row.tournament: view for view, row in seen}
    for row in run.player_hands.itertuples():
        for past in last_views[row.tournament].history[row.hand : row.hand + 1]:
            assert past.shown[row.seat] == (row.cards if row.showdown else None)
            chips = past.stacks_before[row.seat], past.stacks_after[row.seat], past.won[row.seat]
            assert chips == (row.stack_before, row.stack_after, row.won)
    steps = run.actions.groupby(["tournament", "hand"]).size()
    for row in run.hands.itertuples():
        for past in last_views[row.tournament].history[row.hand : row.hand + 1]:
            assert (past.board, past.pot, len(past.actions)) == (row.board, row.pot, steps.get(row[1:3], 0))


def test_history_is_the_same_whatever_is_logged():
    def histories(log):
        seen = []
        play({"me": lambda view, rng: seen.append((view.history, view.actions)) or hl.CALL, "a": "ada"}, 40, log=log)
        return seen

    assert histories("standings") == histories("hands") == histories("actions")


def all_fields(kind):
    return [inner for name in kind.base.names or () for inner in (name, *all_fields(kind.base[name]))]


def test_a_view_holds_no_path_to_the_engines_state_or_log(watched):
    view, _ = watched[1][-1]
    reached, unread = {}, [view]
    while unread:
        held = unread.pop()
        if id(held) not in reached and not isinstance(held, type | types.ModuleType | types.FunctionType):
            reached[id(held)] = held
            unread += [*gc.get_referents(held), getattr(held, "base", None)]
    fields = {name for each in reached.values() if isinstance(each, np.ndarray) for name in all_fields(each.dtype)}
    assert "strength" in fields  # the search does reach arrays
    assert not fields & {"holding", "coming_board", "deck", "cards", "reason"}


def test_equity_is_what_a_default_profile_estimates_after_the_flop():
    def bot(view, rng):
        estimates.append(view.equity())
        return view.ask(hl.Profile())

    estimates = []
    own = play([bot, "dara"]).actions.query("bot == 'bot'").assign(estimate=estimates).query("street != 'preflop'")
    assert len(own) > 20
    np.testing.assert_allclose(own["estimate"], own["equity"], rtol=1e-6)


def test_memory_and_generators_start_afresh_in_each_tournament_and_process():
    original = Tiring()

    class MadeInANotebook(Tiring):
        name = "Tiring"

    few = play([original, original, "caller"], tournaments=3)  # batches of one
    many = play([MadeInANotebook()] * 2 + ["caller"], tournaments=48, jobs=2)
    assert original.decisions == 0
    pd.testing.assert_frame_equal(many.actions.query("tournament < 3"), few.actions)


def test_each_seat_and_tournament_has_its_own_generator():
    first_draws = {}
    bot = lambda view, rng: first_draws.setdefault(rng, rng.random()) and hl.CALL  # noqa: E731
    play([bot] * 3, tournaments=4, rules=hl.Rules(max_hands=2))
    assert len(set(first_draws.values())) == 12


@pytest.mark.parametrize(
    ("misdeed", "cause"),
    [
        (lambda view: hl.raise_to(39), r"chose raise_to\(39\), which is not legal"),
        (lambda view: hl.raise_to(1501), r"chose raise_to\(1501\), which is not legal"),
        (lambda view: hl.raise_to(40.5), "must be a whole number"),
        (lambda view: hl.raise_to(0), "must be a whole number"),
        (lambda view: None, "returned None, which is not a choice"),
        (lambda view: 60, "returned 60, which is not a choice"),
        (lambda view: 1 / 0, r"raised ZeroDivisionError: division by zero \(test_python_seats.py, line \d+\)"),
        (lambda view: sys.exit(), "raised SystemExit"),
        (lambda view: view.ask("adda"), 'did you mean "ada"'),
        (lambda view: view.ask(forwarding_to("ada")), "call a Python bot directly"),
        (lambda view: setattr(view, "can_raise", True), "raised AttributeError"),
    ],
)
def test_a_misdeed_stops_the_run_with_the_bot_the_place_and_the_legal_choices(misdeed, cause):
    def bot(view, rng):
        return misdeed(view) if view.hand == 2 else hl.FOLD

    legal = r"FOLD, CALL \(for 10\) and raise_to\(40\) up to raise_to\(1500\)"
    with pytest.raises(hl.InputError, match=f"bot 'sly' in tournament 0, hand 2 .*{cause}.*{legal}"):
        play({"sly": bot}, rules=hl.Rules(seats=2))


def test_a_raise_that_nobody_can_answer_is_illegal():
    with pytest.raises(hl.InputError, match=r"not legal; the legal choices were FOLD and CALL \(for \d+\)$"):
        play([lambda view, rng: hl.raise_to(view.max_raise_to), "maniac"], tournaments=20)


@pytest.mark.parametrize("fields", [("Fold",), ("raise",), ("raise", 60.5), ("call", 60), ("fold", 60)])
def test_a_choice_that_would_be_played_as_another_cannot_be_made(fields):
    with pytest.raises(hl.InputError, match="raise_to"):
        hl.Choice(*fields)


def test_choices_compare_by_value_and_survive_pickling():
    assert pickle.loads(pickle.dumps(hl.FOLD)) is hl.FOLD
    assert pickle.loads(pickle.dumps(hl.raise_to(np.int32(60)))) == hl.raise_to(60.0) != hl.CALL


def test_a_callable_is_named_after_itself():
    def sized(size, view, rng):
        return hl.CALL

    assert play([Tiring(), functools.partial(sized, 2), lambda view, rng: hl.CALL], 1).bots == (
        ("Tiring", "sized", "<lambda>")
    )


@pytest.mark.parametrize(
    ("bot", "cause"), [(dict, "has no __call__ method"), (lambda view: hl.CALL, r"called as bot\(view, rng\)")]
)
def test_a_callable_of_the_wrong_shape_is_refused_before_play(bot, cause):
    with pytest.raises(hl.InputError, match=cause):
        play([bot, "ada"])


def test_the_example_bots_beat_a_bot_that_only_folds():
    for bot in [example_bot.pot_odds, example_bot.button_thief, example_bot.Watcher()]:
        run = play([bot, "folder"], tournaments=10, rules=hl.Rules(seats=3), log="standings")
        assert run.win_rates().loc["folder", "win_rate"] < 0.2
