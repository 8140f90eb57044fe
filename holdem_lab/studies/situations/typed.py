"""Builds the situation that a user describes, and says why if no hand could go that way."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.cards.deck import BOARD_SIZE, card_text, mask_of, parse_cards
from holdem_lab.engine.step import cards_are_due
from holdem_lab.game.betting import players_who_can_bet
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, NOBODY, STREETS, Table
from holdem_lab.studies.situations.action_words import Said, choice_meant, read_actions
from holdem_lab.studies.situations.scene import Scene, rules_from_here
from holdem_lab.studies.situations.stage import Stage, new_script
from holdem_lab.support.errors import InputError, is_flat_list, shown


def typed_scene(stacks: object, stakes: Mapping[str, Any], actions: object, board: Any, rules: object) -> Scene:
    """A player's seat is their place in `stacks`."""
    chips, cards = _checked_stacks(stacks), _checked_board(board)
    onward = rules_from_here(rules, chips, {name: value for name, value in stakes.items() if value is not None})
    small, big, ante = onward._first_levels()[0]
    stage = Stage(list(islice(cycle(PERSONALITIES), len(chips))))
    stage.begin(new_script(chips, max(len(chips) - 3, 0), (small, big, ante, big, onward.big_blind_ante), level=1))
    if stage.seat == NOBODY:
        raise InputError("stacks: the blinds and antes put the players all-in, so nobody has a decision to make")
    for said in read_actions("actions", "" if actions is None else actions):
        place = f"actions: {shown(said.text)}" + f" (number {len(stage.earlier) + 1})" * (said.verb not in STREETS)
        try:
            _carry_out(said, stage)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        _deal_if_due(stage, cards)
    if len(cards) > BOARD_CARDS_BY_STREET[street := stage.table["street"]]:
        raise InputError(
            f"board: has {len(cards)} cards, but the {STREETS[street]} betting is not over: it is the "
            f"{stage.position(stage.seat)}'s turn; add the missing actions, or leave out the later cards"
        )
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


def _carry_out(said: Said, stage: Stage) -> None:
    table = stage.table
    if said.verb in STREETS:
        if said.verb != (street := STREETS[table["street"]]) or table["players"]["decisions"].any():
            raise InputError(
                f"does not start here: it is the {stage.position(stage.seat)}'s turn in the {street} betting"
            )
        return
    stage.choose(choice_at(said, stage))
    if ending := _ending(table):
        raise InputError(f"after it the hand is over, as {ending}; stop at a decision")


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
