"""Plays random legal hands, repeats each in pokerkit, and compares who acts, the legal range and the final stacks.

    python -m experiments.scripts.pokerkit_differential --hands 20000

docs/hand-histories.md explains each kind of difference. Any other kind raises `Unexplained`.
"""

import argparse
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import numpy as np
from pokerkit import Automation, Mode, NoLimitTexasHoldem, State

import holdem_lab as hl
from holdem_lab.bots.python.choices import Choice
from holdem_lab.runs.hand_records import ActionRecord, HandRecord, hand_records

SHORT_BIG_BLIND = "behind a short big blind, pokerkit's price is less than the full blind"
ODD_CHIPS = "pokerkit shares out odd chips differently"
REOPENED = "pokerkit lets a player who has acted raise after less than a full raise"
IDLE_CHECK = "pokerkit asks the last player with chips to check"
_BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)


class Unexplained(AssertionError):
    """The two engines differ in a way that the docs do not list."""


def random_hands(seed: int) -> Iterator[tuple[HandRecord, list[hl.View]]]:
    """Hands from short tournaments with 2 to 9 seats and every kind of ante, each with the view of every decision."""
    views: list[hl.View] = []

    def random_player(view: hl.View, rng: np.random.Generator) -> Choice:
        views.append(view)
        least, most, draw = view.min_raise_to, view.max_raise_to, rng.random()
        if view.can_raise and draw < 0.3:
            if draw < 0.2:
                return hl.raise_to(rng.choice([least, int(rng.integers(least, min(2 * least, most) + 1))]))
            # Leaving oneself a few chips makes the short all-ins and short blinds that engines get wrong.
            nearly_all = max(most - int(rng.integers(2 * view.big_blind)), least)
            return hl.raise_to(rng.choice([most, nearly_all, int(rng.integers(least, most + 1))]))
        return hl.FOLD if draw > (0.6 if view.to_call else 0.98) else hl.CALL

    rng = np.random.default_rng(seed)
    for table in count():
        ante = int(rng.choice([0, 0, 3, 10]))
        rules = hl.Rules(
            seats=2 + table % 8,
            stack=int(rng.integers(30, 600)),
            levels=((5, 10, ante),),
            big_blind_ante=ante == 10,
            max_hands=5,
        )
        views.clear()
        own_seed = int(rng.integers(2**62))
        run = hl.simulate(
            [random_player], tournaments=3, seed=own_seed, rules=rules, log="actions", jobs=1, progress=False
        )
        unread = iter(views)
        for record in hand_records(run._source):
            yield record, list(islice(unread, len(record.actions)))


def differences(record: HandRecord, views: list[hl.View]) -> set[str]:
    """The kinds of difference in one hand."""
    found: set[str] = set()
    state, seats = _dealt(record), [player.seat for player in record.players]
    for action, view in zip(record.actions, views, strict=True):
        if view.street == "preflop" and max(view.bets) < view.big_blind:
            ours = seats.index(view.seat), view.to_call, _our_raises(view)
            if ours != (state.actor_index, state.checking_or_calling_amount, _raises(state)):
                found.add(SHORT_BIG_BLIND)
                if action.action != "fold" or state.actor_index != ours[0]:
                    return found  # from here on, the two pots differ
        else:
            _deal_board(state, view.board)
            _expect("the player to act", seats.index(view.seat), state.actor_index, record)
            _expect("the call", view.to_call, state.checking_or_calling_amount, record)
            found |= _compare_raises(state, view, record)
        _act(state, action)
    if state.actor_index is not None:
        bettors = sum(bool(stack) and live for stack, live in zip(state.stacks, state.statuses, strict=True))
        _expect("the players who can bet, and the call", (1, 0), (bettors, state.checking_or_calling_amount), record)
        state.check_or_call()
        found.add(IDLE_CHECK)
    _deal_board(state, record.board)
    _expect("whether the hand goes on", False, state.status, record)
    return found | _compare_stacks(state, record)


def _dealt(record: HandRecord) -> State:
    antes = [player.ante if record.dead_antes else record.ante for player in record.players]
    state = NoLimitTexasHoldem.create_state(
        tuple(automation for automation in Automation if automation not in _BY_HAND),
        not record.dead_antes,
        antes[::-1] if len(antes) == 2 else antes,
        (record.small_blind, record.big_blind),
        record.big_blind,
        [player.stack_before for player in record.players],
        len(record.players),
        mode=Mode.CASH_GAME,  # which allows a free fold
    )
    for player in record.players:
        state.deal_hole(player.cards)
    return state


def _deal_board(state: State, board: str) -> None:
    while (dealt := 2 * len(state.board_cards)) < len(board) and state.can_burn_card("??"):
        state.burn_card("??")
        state.deal_board(board[dealt : max(dealt + 2, 6)])


def _act(state: State, action: ActionRecord) -> None:
    if action.action == "fold":
        state.fold()
    elif action.action in ("check", "call"):
        state.check_or_call()
    else:
        state.complete_bet_or_raise_to(action.amount)


def _raises(state: State) -> tuple[int | None, int | None]:
    return state.min_completion_betting_or_raising_to_amount, state.max_completion_betting_or_raising_to_amount


def _our_raises(view: hl.View) -> tuple[int | None, int | None]:
    return (view.min_raise_to, view.max_raise_to) if view.can_raise else (None, None)


def _compare_raises(state: State, view: hl.View, record: HandRecord) -> set[str]:
    ours, theirs = _our_raises(view), _raises(state)
    if ours == theirs:
        return set()
    # The full raise and the reopening rule, worked out afresh from the street's actions.
    street = [action for action in view.actions if action.street == view.street]
    price, full_raise = view.big_blind * (view.street == "preflop"), view.big_blind
    for action in street:
        price, full_raise = max(price, action.amount), max(full_raise, action.amount - price)
    has_acted = any(action.seat == view.seat for action in street)
    if has_acted and not view.can_raise and price - view.bets[view.seat] < full_raise:
        return {REOPENED}
    raise Unexplained(f"the legal raises: ours {ours}, pokerkit's {theirs}, at {view} in {record}")


def _compare_stacks(state: State, record: HandRecord) -> set[str]:
    gaps = {player: player.stack_after - stack for player, stack in zip(record.players, state.stacks, strict=True)}
    by_value: dict[int, list[int]] = {}
    for player, gap in gaps.items():
        by_value.setdefault(hl.evaluate(f"{player.cards}{record.board}") if player.showdown else -1, []).append(gap)
    # Odd chips move only between hands that tie, and at most one for each tied player in each pot.
    pots = sum(player.showdown for player in record.players) - 1
    for value, tied in by_value.items():
        if sum(tied) or max(map(abs, tied)) > (value >= 0) * pots * (len(tied) - 1):
            raise Unexplained(f"the final stacks: pokerkit's are {state.stacks} in {record}")
    return {ODD_CHIPS} if any(gaps.values()) else set()


def _expect(what: str, ours: object, theirs: object, record: HandRecord) -> None:
    if ours != theirs:
        raise Unexplained(f"{what}: ours {ours}, pokerkit's {theirs}, in {record}")


def compare_hands(hands: int, seed: int) -> Counter[str]:
    """Counts the hands, their decisions, and the hands with each kind of difference."""
    counts: Counter[str] = Counter()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pokerkit")  # of free folds, and of cards dealt by hand
        for record, views in islice(random_hands(seed), hands):
            counts.update(["hands", f"hands with {len(record.players)} players"])
            counts["decisions"] += len(views)
            counts["hands with uneven stacks"] += len({player.stack_before for player in record.players}) > 1
            counts.update(differences(record, views) or ["hands with no difference"])
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Compares the rules with pokerkit's on random legal play.")
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for kind, number in sorted(compare_hands(arguments.hands, arguments.seed).items()):
        print(f"{number:>8,}  {kind}")
