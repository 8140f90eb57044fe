"""A `Player` hears what its seat sees, and is always closed."""

from itertools import groupby

import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.player import HandStart, Player, Seating, Street
from holdem_lab.bots.python.history import Action, PastHand
from holdem_lab.engine.driver import Tables, play_batch
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.setup import checked_setup

RULES = hl.Rules(stack=300)
HEARD, OPEN = [], set()


@pytest.fixture(autouse=True)
def _afresh():
    HEARD.clear()
    OPEN.clear()


def cautious(view, rng):
    return hl.CALL if rng.random() < 0.7 or not view.to_call else hl.FOLD


class Listener(Player):
    name = "cautious"

    def start(self, game):
        OPEN.add(self)
        self.game, self.events = game, []
        HEARD.append(self)

    def __call__(self, view, rng):
        start = max(at for at, event in enumerate(self.events) if isinstance(event, HandStart))
        assert (self.events[start].hand, self.events[start].cards) == (view.hand, view.cards)
        assert tuple(event for event in self.events[start:] if isinstance(event, Action)) == view.actions
        OPEN.add(self)
        return cautious(view, rng)

    def observe(self, event):
        OPEN.add(self)
        self.events.append(event)

    def close(self):
        OPEN.remove(self)


def simulated(bot):
    return hl.simulate([bot, "ada", "maniac"], tournaments=8, rules=RULES, log="actions", jobs=1)


@pytest.mark.slow
def test_a_player_hears_every_hand_that_it_is_dealt_as_the_log_has_it():
    run = simulated(Listener())
    assert run.actions.equals(simulated(cautious).actions) and not OPEN
    last_stacks = []
    for number, player in enumerate(HEARD):
        hands, seats, actions = (
            each[each["tournament"] == number] for each in (run.hands, run.player_hands, run.actions)
        )
        own, names = seats[seats["bot"] == "cautious"], tuple(run.standings.query("tournament == @number")["bot"])
        assert player.game == Seating(run.rules, names, own["seat"].iloc[0], number)
        expected = []
        for row in own.itertuples():
            board, taken = hands["board"].iloc[row.hand], actions[actions["hand"] == row.hand]
            expected.append((row.hand, row.cards, row.stack_before))
            for street, cards in {"preflop": 0, "flop": 3, "turn": 4, "river": 5}.items():
                expected += [Street(street, board[: 2 * cards])] * (0 < 2 * cards <= len(board))
                expected += taken.loc[taken["street"] == street, list(Action._fields)].itertuples(False, None)
            expected.append((row.hand, board, row.stack_after))
        assert [told(event, player.game.seat) for event in player.events] == expected
        last_stacks.append(player.events[-1].stacks_after[player.game.seat])
    assert len(last_stacks) == 8 and 0 in last_stacks


def told(event, seat):
    if isinstance(event, HandStart):
        return event.hand, event.cards, event.stacks[seat]
    return (event.hand, event.board, event.stacks_after[seat]) if isinstance(event, PastHand) else event


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
@pytest.mark.parametrize("method", ["start", "__call__", "observe"])
def test_every_player_is_closed_however_the_work_ends(method, error):
    def failing(self, *arguments):
        getattr(Listener, method)(self, *arguments)
        raise error

    bots = lineup({"sound": Listener(), "failing": type("Failing", (Listener,), {method: failing})()})
    with pytest.raises(hl.InputError if error is ValueError else error):
        play_batch(checked_setup(bots, rules=RULES), range(2))
    assert HEARD and not OPEN


def test_an_object_that_is_no_player_is_only_asked_for_choices():
    class Older:
        start = observe = close = None

        def __call__(self, view, rng):
            return cautious(view, rng)

    assert simulated(Older()).hands.equals(simulated(cautious).hands)


def test_many_tables_hand_out_all_their_questions_to_be_answered_in_any_order():
    setup, counts = checked_setup(lineup([Listener(), "ada"]), rules=RULES, log="actions"), []
    with Tables(setup, range(3, 13), 4) as tables:
        while waiting := tables.questions():
            counts.append(len(waiting))
            waiting[-1].ask_the_bot()
    assert [count for count, _ in groupby(counts)] == [4, 3, 2, 1] and not OPEN
    alone = play_batch(setup, range(3, 13))
    for name, columns in {"standings": ["tournament", "seat", "place"], "actions": ["tournament", "amount"]}.items():
        assert getattr(tables.rows(), name)[columns].tolist() == getattr(alone, name)[columns].tolist()


@pytest.mark.slow
def test_a_fork_tells_its_branches_to_copies_and_closes_them():
    setups = (checked_setup(lineup(["ada", bot]), rules=RULES) for bot in (Listener(), cautious))
    heard, plain = (TournamentForks(setup, range(3), skill=1.0).forked() for setup in setups)
    assert heard["score"].tolist() == plain["score"].tolist() and not OPEN
    in_forks = [player.events for player in HEARD]
    play_batch(checked_setup(lineup(["ada", Listener()]), rules=RULES), range(3))
    assert in_forks == [player.events for player in HEARD[3:]]


@pytest.mark.slow
def test_in_a_situation_a_player_is_first_told_the_hand_so_far():
    spot = hl.Situation(stacks=[300, 200, 400], big_blind=40, actions="fold")
    heard, plain = (spot.values(bot, cards="AhJd", field=bot, deals=3, jobs=1) for bot in (Listener(), cautious))
    assert heard.equals(plain) and not OPEN
