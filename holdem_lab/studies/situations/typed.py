"""Builds the situation that a user describes, and says why if no hand could go that way."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.cards.deck import BOARD_SIZE, card_text, mask_of, parse_cards
from holdem_lab.engine.step import cards_are_due
from holdem_lab.game.betting import players_who_can_bet
from holdem_lab.game.rules import Rules, prize_shares
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, NOBODY, STREETS, Table
from holdem_lab.studies.situations.action_words import STATEMENTS, Said, choice_meant, read_actions
from holdem_lab.studies.situations.scene import Scene, rules_from_here
from holdem_lab.studies.situations.stage import Stage, new_script
from holdem_lab.support.errors import InputError, is_flat_list, shown
from holdem_lab.support.notices import notify


def typed_scene(stacks: object, stakes: Mapping[str, Any], actions: object, board: Any, rules: object) -> Scene:
    """A player's seat is their place in `stacks`."""
    chips, cards = _checked_stacks(stacks), _checked_board(board)
    onward = rules_from_here(rules, chips, {name: value for name, value in stakes.items() if value is not None})
    small, big, ante = onward._first_levels()[0]
    stage = Stage(list(islice(cycle(PERSONALITIES), len(chips))))
    stage.begin(new_script(chips, max(len(chips) - 3, 0), (small, big, ante, big, onward.big_blind_ante), level=1))
    if stage.seat == NOBODY:
        raise InputError("stacks: the blinds and antes put the players all-in, so nobody has a decision to make")
    told, telling = read_actions("actions", "" if actions is None else actions), _Telling(stage)
    cards = _with_boards_told(cards, told)
    for said in told:
        is_action = said.verb not in (*STREETS, *STATEMENTS)
        place = f"actions: {shown(said.text)}" + f" (number {len(stage.earlier) + 1})" * is_action
        try:
            telling.carry_out(said)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        _deal_if_due(stage, cards)
    if len(cards) > BOARD_CARDS_BY_STREET[street := stage.table["street"]]:
        raise InputError(
            f"board: has {len(cards)} cards, but the {STREETS[street]} betting is not over: it is the "
            f"{stage.position(stage.seat)}'s turn; add the missing actions, or leave out the later cards"
        )
    stage.table["prizes"] = prize_shares(onward)
    return Scene(stage, onward)


def choice_at(said: Said, stage: Stage) -> int:
    """What the words mean for the player to act, but for the size of a raise, which the engine checks."""
    if said.who and stage.seat not in stage.seats_called(said.who):
        raise InputError(f"it is the {stage.position(stage.seat)}'s turn")
    return choice_meant(said, stage.table)


def _checked_stacks(stacks: object) -> list[int]:
    if not is_flat_list(stacks) or isinstance(stacks, set | frozenset):
        raise InputError(f"stacks: must list each player's chips, such as [5000, 3000, 1500], not {shown(stacks)}")
    try:
        checked: Any = Rules(stack=tuple(stacks)).stack
    except InputError as error:
        raise InputError(str(error).replace("stack", "stacks", 1)) from None
    return list(checked)


def _checked_board(board: Any) -> list[int]:
    try:
        mask_of(cards := parse_cards("" if board is None else board))
    except InputError as error:
        raise InputError(f"board: {error}") from None
    if len(cards) > BOARD_SIZE:
        raise InputError(f"board: has at most {BOARD_SIZE} cards, not {len(cards)}")
    return cards


def _with_boards_told(cards: list[int], told: list[Said]) -> list[int]:
    """A replay's headings give the board too."""
    for said in told:
        if said.board:
            shorter, longer = sorted([cards, _checked_board(said.board)], key=len)
            if set(shorter) != set(longer[: len(shorter)]):
                raise InputError(f"actions: {shown(said.text)}: the board is {card_text(cards)}; give only one of them")
            cards = longer
    return cards


class _Telling:
    """Carries out what is said, and holds all that it states to the table."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._seats: dict[str, int] = {}  # by a replay's names
        self._stated: set[tuple[str, int]] = set()  # each verb and seat
        self._last: tuple[Said, int] | None = None  # and whose it was

    def carry_out(self, said: Said) -> None:
        stage = self._stage
        if said.follows_an_amount and self._is_about_the_last():
            return
        if said.verb in STREETS:
            self._check_street(said)
        elif said.verb == "stakes":
            if said.size != (ante := int(stage.table["ante"])):
                raise InputError(f"here the ante is {ante:,}; give the hand's own as ante")
        elif said.verb in STATEMENTS:
            self._last = said, self._seat_that_fits(said)
        else:
            if not self._may_be(said, stage.seat):
                raise InputError(f"it is the {stage.position(stage.seat)}'s turn")
            self._last = said, stage.seat
            stage.choose(choice_at(said, stage))
            if ending := _ending(stage.table):
                raise InputError(f"after it the hand is over, as {ending}; stop at a decision")
        if said.name and self._last:
            self._seats[said.name] = self._last[1]

    def _is_about_the_last(self) -> bool:
        """The end of "raises to 300, all-in" is the next player's shove only if the raiser has chips left."""
        assert self._last
        said, seat = self._last
        who, words = self._stage.position(seat), shown(f"{said.text}, all-in")
        left = int(self._stage.table["players"][seat]["stack"])
        if left and said.is_in_a_replays_words:
            notify(f"In {words}, the {who} has {left:,} left, so it is the next player who is all-in; shove says so.")
        elif not left and not said.is_in_a_replays_words:
            notify(f"{words} is read as one action, as it takes the {who}'s last chip; for another, write shove.")
        return not left

    def _may_be(self, said: Said, seat: int) -> bool:
        if said.name in self._seats:
            return self._seats[said.name] == seat
        return not said.name or seat not in self._seats.values()

    def _check_street(self, said: Said) -> None:
        stage, table = self._stage, self._stage.table
        if said.verb != (street := STREETS[table["street"]]) or table["players"]["decisions"].any():
            raise InputError(
                f"does not start here: it is the {stage.position(stage.seat)}'s turn in the {street} betting"
            )
        if said.size not in (None, pot := int(table["pot"])):
            raise InputError(f"here the pot is {pot:,}; check the stakes, or for a bet of the pot write bet pot")

    def _seat_that_fits(self, said: Said) -> int:
        stage = self._stage
        if stage.earlier:
            raise InputError("that comes before the first action")
        for seat in stage.seats_called(said.who) if said.who else self._in_order_of_posting():
            stack, bet, left = (int(stage.table["players"][seat][key]) for key in ("stack_before", "bet", "stack"))
            chips = {"sits": stack, "post": bet, "ante": stack - left - bet}[said.verb]
            is_free = (said.verb, seat) not in self._stated and self._may_be(said, seat)
            if is_free and chips and said.size in (None, chips) and not (said.is_all_in and left):
                self._stated.add((said.verb, seat))
                return seat
        raise InputError("that does not fit the stakes and stacks; list the stacks in the order of acting, blinds last")

    def _in_order_of_posting(self) -> list[int]:
        order = self._stage.order()
        return order[-2:] + order[:-2]


def _ending(table: Table) -> str | None:
    if table["to_act"] != NOBODY or (cards_are_due(table) and players_who_can_bet(table) > 1):
        return None
    if table["live"] == 1:
        return "all but one have folded"
    return "nobody can bet any more" if cards_are_due(table) else "the river's betting is finished"


def _deal_if_due(stage: Stage, cards: list[int]) -> None:
    if stage.seat == NOBODY:
        street = int(stage.table["street"]) + 1
        dealt, needed = BOARD_CARDS_BY_STREET[street - 1 : street + 1]
        if len(cards) < needed:
            given = f"{card_text(cards)} is too short" if cards else "is missing"
            raise InputError(f"board: {given}: the actions reach the {STREETS[street]}, which needs {needed} cards")
        stage.deal(cards[dealt:needed])
