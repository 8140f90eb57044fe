"""One hand as PHH."""

import json
import math
from collections.abc import Iterable, Iterator

from holdem_lab.game.table import BOARD_CARDS_BY_STREET, STREETS
from holdem_lab.histories.amounts import amount_text
from holdem_lab.histories.records import HandRecord, PlayerRecord

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bet": "cbr", "raise": "cbr"}


def hand_text(record: HandRecord) -> str:
    players, places = record.players, round(-math.log10(record.unit))

    def amounts(chips: Iterable[int]) -> str:
        return f"[{', '.join(amount_text(amount, places) for amount in chips)}]"

    def forced(chips: list[int]) -> str:
        return amounts(chips[::-1] if len(players) == 2 else chips)  # heads-up, they are listed reversed

    def stacks(chips: Iterable[int]) -> str:
        pairs = zip(chips, players, strict=True)
        return f"[{', '.join(amount_text(each, places) if player.stack_known else 'inf' for each, player in pairs)}]"

    blinds = [blind or player.straddle or -player.post for blind, player in zip(record.blinds(), players, strict=True)]
    needs_winnings = any(player.rake or not player.stack_known for player in players)
    fields = {
        "variant": '"NT"',
        "ante_trimming_status": "false" if record.dead_antes else "true",
        "antes": forced([_ante(record, player) for player in players]),
        "blinds_or_straddles": forced(blinds),
        "min_bet": amount_text(record.min_bet or record.big_blind, places),
        "starting_stacks": stacks(player.stack_before for player in players),
        "actions": _strings(_actions(record, places)),
        "finishing_stacks": stacks(player.stack_after for player in players),
        "winnings": amounts(player.won for player in players) if needs_winnings else None,
        "players": _strings(player.bot for player in players),
        "seats": [player.seat + 1 for player in players],
        "hand": record.hand,
        "level": record.level,
        "_tournament": record.tournament,
        "_hand_id": None if record.hand_id in (None, str(record.hand)) else _strings([str(record.hand_id)])[1:-1],
        "_tournament_id": None if record.tournament_id is None else _strings([record.tournament_id])[1:-1],
        "_sitting_out": [number for number, player in enumerate(players, start=1) if player.sitting_out] or None,
    }
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def _strings(texts: Iterable[str]) -> str:
    """JSON's strings are TOML's too, once the one control character that JSON leaves bare is escaped."""
    return json.dumps(list(texts), ensure_ascii=False).replace("\x7f", r"\u007f")


def _ante(record: HandRecord, player: PlayerRecord) -> int:
    """PHH takes antes before blinds, so a big-blind ante is written as really paid. Any other is as it was due."""
    return record.ante if player.ante == player.stack_before and not record.dead_antes else player.ante


def _actions(record: HandRecord, places: int) -> Iterator[str]:
    label = {player.seat: f"p{number}" for number, player in enumerate(record.players, start=1)}
    for player in record.players:
        yield f"d dh {label[player.seat]} {player.cards or '????'}"
    last_bettor, last_street = None, record.actions[-1].street if record.actions else STREETS[0]
    for number, street in enumerate(STREETS):
        if number and (
            cards := record.board[2 * BOARD_CARDS_BY_STREET[number - 1] : 2 * BOARD_CARDS_BY_STREET[number]]
        ):
            yield f"d db {cards}"
        for action in record.actions:
            if action.street == street:
                verb = _VERBS[action.action]
                yield f"{label[action.seat]} {verb}" + (f" {amount_text(action.amount, places)}" * (verb == "cbr"))
                last_bettor = action.seat if verb == "cbr" and street == last_street else last_bettor
        if street == last_street:  # after an all-in, hands are shown before the rest of the board
            first = next((index for index, player in enumerate(record.players) if player.seat == last_bettor), 0)
            yield from _showdown(record.players[first:] + record.players[:first], label)


def _showdown(players: list[PlayerRecord], label: dict[int, str]) -> Iterator[str]:
    # A mucked hand that won something was the last to be given up.
    for player in sorted(players, key=lambda player: player.mucked and player.won > 0):
        if player.showdown:
            yield f"{label[player.seat]} sm" + ("" if player.mucked else f" {player.cards or '????'}")
