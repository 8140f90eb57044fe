"""Puts written hands through the engine, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE, UNKNOWN_CARD, mask_of
from holdem_lab.cards.evaluator import evaluate_masks
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.engine import scripted
from holdem_lab.engine.frames import Columns, columns_of
from holdem_lab.engine.rows import UNKNOWN_HOLDING, Rows
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.game.table import MAX_CHIPS, MAX_SEATS, NOBODY, STREETS
from holdem_lab.histories.amounts import Amount, amount_text
from holdem_lab.histories.payments import Outcome, compared
from holdem_lab.histories.records import blinds_due
from holdem_lab.histories.written import UNKNOWN_STACK, WrittenHand, action_place
from holdem_lab.support.compiling.lanes import WIDTH

STAND_IN_BIG_BLINDS = 1_000


class Entry(NamedTuple):
    label: str  # the file and the hand's name in it
    serial: int  # it stands in the `tournament` column, until all hands have been read and put in order
    places: int  # a chip is 10 ** -places of the file's amounts
    hand: WrittenHand


class Played(NamedTuple):
    columns: dict[str, Columns]
    refusals: dict[int, str]  # by serial
    mismatches: dict[int, str]


def play_entries(entries: Sequence[Entry], bot_numbers: dict[str, int]) -> Played:
    """Adds new players' names to `bot_numbers`."""
    moves = list(map(_moves, entries))
    scripts, all_moves = _scripts(entries, bot_numbers), np.array(list(chain(*moves)), dtype=scripted.MOVE)
    scripts["moves"] = list(map(len, moves))
    verdicts, mucked, rows = scripted.ScriptedTable().play(scripts, all_moves, is_logged=True)
    is_legal = verdicts["fault"] == scripted.LEGAL
    legal = list(compress(entries, is_legal))
    refusals = {entries[at].serial: _refusal(entries[at], verdicts[at]) for at in np.flatnonzero(~is_legal).tolist()}
    is_unknown = np.array([each == UNKNOWN_HOLDING for entry in legal for each in entry.hand.holdings], dtype=np.bool_)
    for name, unknown in (("cards", UNKNOWN_HOLDING), ("bluffs", 0), ("bluff_chances", 0)):  # no stand-in is told
        rows.player_hands[name][is_unknown] = unknown
    columns = _columns(rows, legal, scripts[is_legal], mucked[is_legal])
    mismatches = dict(_settle(legal, scripts[is_legal], rows, columns))
    return Played(columns, refusals, mismatches)


def _moves(entry: Entry) -> list[tuple[int, int, int, int]]:
    scale, moves = 10**entry.places, []
    for source, (verb, player, amount, cards) in enumerate(entry.hand.actions):
        if verb in ("f", "cc", "cbr"):
            moves.append((scripted.CHOOSES, player, int(amount * scale) or (FOLD if verb == "f" else CALL), source))
        elif verb == "db":
            moves += [(scripted.DEALS_CARD, 0, card, source) for card in cards]
        elif verb in ("show", "muck"):
            moves.append((scripted.SHOWS if verb == "show" else scripted.MUCKS, player, 0, source))
    return moves


def _scripts(entries: Sequence[Entry], bot_numbers: dict[str, int]) -> NDArray[np.void]:
    scripts, hands = np.zeros(len(entries), dtype=scripted.SCRIPT), [entry.hand for entry in entries]

    def chips(by_hand: Iterable[list[Amount]]) -> list[Amount]:
        scaled = (
            [amount * 10**entry.places for amount in amounts] if entry.places else amounts
            for entry, amounts in zip(entries, by_hand, strict=True)
        )
        return list(chain.from_iterable(scaled))

    scripts["tournament"], scripts["level"] = [entry.serial for entry in entries], [hand.level for hand in hands]
    scripts["seats"], scripts["lists_antes"] = [len(hand.stacks) for hand in hands], True
    scripts["button"], scripts["big_blind_first"] = scripts["seats"] - 1, [hand.blinds.big_is_first for hand in hands]
    stakes, is_seated = scripts["stakes"], _is_seated(scripts)
    amounts = chips([hand.blinds.small, hand.blinds.big, max(hand.antes), hand.min_bet] for hand in hands)
    for offset, name in enumerate(("small_blind", "big_blind", "ante", "min_bet")):
        stakes[name] = amounts[offset::4]
    stakes["dead_antes"] = [hand.dead_antes for hand in hands]
    scripts["stacks"][is_seated] = list(chain.from_iterable(map(_stacks, entries)))
    scripts["antes"][is_seated] = chips(hand.antes for hand in hands)
    scripts["posts"][is_seated] = chips(hand.blinds.posts for hand in hands)
    scripts["straddles"][is_seated] = chips(hand.blinds.straddles for hand in hands)
    scripts["holdings"][is_seated] = list(chain.from_iterable(map(_holdings_played, hands)))
    scripts["bots"][is_seated] = [
        bot_numbers.setdefault(name, len(bot_numbers)) for hand in hands for name in hand.names
    ]
    return scripts


def _holdings_played(hand: WrittenHand) -> list[int]:
    """A hand that is shown in part plays its known card, beside the weakest that it could hold."""
    shown = [action.player for action in hand.actions if action.verb == "show"]
    if not (in_part := [player for player in shown if hand.holdings[player] == UNKNOWN_HOLDING]):
        return hand.holdings
    holdings = hand.holdings.copy()
    board = [card for action in hand.actions if action.verb == "db" for card in action.cards]
    unseen = sorted(set(range(DECK_SIZE)).difference(*(action.cards for action in hand.actions)))
    for player in in_part if len(board) == BOARD_SIZE else ():
        told = {card for action in hand.actions if action.player == player for card in action.cards}
        for card in told - {UNKNOWN_CARD}:
            size = 4 * WIDTH  # the evaluator takes whole vectors
            masks = np.resize(CARD_MASKS[unseen] | mask_of([*board, card]), size)
            evaluate_masks(masks, BOARD_SIZE + 2, values := np.empty(size, dtype=np.uint32))
            holdings[player] = HOLDING_OF.item(card, unseen[values.argmin()])
    return holdings


def _is_seated(scripts: NDArray[np.void]) -> NDArray[np.bool_]:
    return np.arange(MAX_SEATS) < scripts["seats"][:, None]


def _stacks(entry: Entry) -> list[int]:
    """An unknown stack is played as a deep one, with more than the hand's bets could take."""
    hand, scale = entry.hand, 10**entry.places
    known = [int(stack * scale) for stack in hand.stacks if stack is not UNKNOWN_STACK]
    if len(known) == len(hand.stacks):
        return known
    bets = [*hand.antes, hand.blinds.big, *hand.blinds.posts, *hand.blinds.straddles]
    deep, needed = STAND_IN_BIG_BLINDS * hand.min_bet, sum(bets) + sum(action.amount for action in hand.actions)
    while deep <= needed:
        deep *= 10
    stand_in = max(min(int(deep * scale), (MAX_CHIPS - sum(known)) // (len(hand.stacks) - len(known))), 1)
    return [stand_in if stack is UNKNOWN_STACK else int(stack * scale) for stack in hand.stacks]


def _columns(
    rows: Rows, entries: list[Entry], scripts: NDArray[np.void], mucked: NDArray[np.int64]
) -> dict[str, Columns]:
    """With the seats that the files gave, and what else an export needs in order to write the hands again."""
    columns, is_seated = columns_of(rows, "actions", luck=False), _is_seated(scripts)
    hands, players, actions = columns["hands"], columns["player_hands"], columns["actions"]
    del columns["standings"]
    hands["big_blind"][:] = scripts["stakes"]["big_blind"]  # with antes alone, the table had a stand-in
    players["big_blind"][:] = np.repeat(hands["big_blind"], hands["players"])
    hands["unit"] = np.array([float(f"1e-{entry.places}") for entry in entries], dtype=np.float64)
    hands["min_bet"] = scripts["stakes"]["min_bet"].astype(np.int32)
    hands["rake"] = np.zeros_like(hands["pot"])
    hands["hand_id"] = np.array([entry.hand.hand_id for entry in entries], dtype=object)
    hands["tournament_id"] = np.array([entry.hand.tournament_id for entry in entries], dtype=object)
    players["mucked"] = mucked[is_seated] > 0
    for name in ("post", "straddle"):
        paid = np.minimum(scripts[f"{name}s"][is_seated], players["stack_before"] - players["ante"])
        players[name] = paid.astype(np.int32)
    players["rake"] = np.zeros_like(players["won"])
    is_known = [stack is not UNKNOWN_STACK for entry in entries for stack in entry.hand.stacks]
    players["stack_known"] = np.array(is_known, dtype=np.bool_)
    is_away = [place in entry.hand.sitting_out for entry in entries for place in range(len(entry.hand.stacks))]
    players["sitting_out"] = np.array(is_away, dtype=np.bool_)

    seats = np.array([seat for entry in entries for seat in entry.hand.seats], dtype=players["seat"].dtype)
    hands["button"] = seats[players["tournament"].searchsorted(hands["tournament"]) + hands["button"]]
    actions["seat"] = seats[players["tournament"].searchsorted(actions["tournament"]) + actions["seat"]]
    players["seat"] = seats
    return columns


def _refusal(entry: Entry, verdict: np.void) -> str:
    fault, source, to_act, *chips = verdict.item()
    top_bet, least, most = (amount_text(amount, entry.places) for amount in chips)
    actor = entry.hand.called()[to_act]
    awaited = "board cards are due" if to_act == NOBODY else f"it is {actor}'s turn"
    cause = scripted.CAUSES[fault].format(actor=actor, top_bet=top_bet, least=least, most=most, awaited=awaited)
    texts = entry.hand.texts
    if source < 0:
        return f"{entry.label}: after {action_place(texts, len(texts) - 1) if texts else 'no actions'}: {cause}"
    return f"{entry.label}: {action_place(texts, source)}: {cause}"


def _settle(
    entries: list[Entry], scripts: NDArray[np.void], rows: Rows, columns: dict[str, Columns]
) -> Iterator[tuple[int, str]]:
    """Takes any rake from the winners, and gives the mismatches."""
    players, stop = columns["player_hands"], 0
    all_stacks, all_won = players["stack_after"].tolist(), players["won"].tolist()
    action_edges = rows.actions["tournament"].searchsorted([*scripts["tournament"], np.iinfo(np.int32).max])
    for at, (label, serial, places, hand) in enumerate(entries):
        start, stop = stop, stop + len(hand.stacks)
        stacks, won = all_stacks[start:stop], all_won[start:stop]
        if not places and not hand.rake and hand.winnings in (None, won) and hand.finishing_stacks in (None, stacks):
            continue
        actions = rows.actions[action_edges[at] : action_edges[at + 1]]
        returned = _returned(scripts[at], actions, stacks, won) if hand.winnings else []
        rake, mismatch = compared(hand, places, Outcome(stacks, won, returned))
        if mismatch:
            yield serial, f"{label}: {mismatch}"
        elif any(rake):
            players["rake"][start:stop], columns["hands"]["rake"][at] = rake, sum(rake)
    players["won"] -= players["rake"]
    players["stack_after"] -= players["rake"]


def _returned(script: np.void, actions: NDArray[np.void], stacks: list[int], won: list[int]) -> list[int]:
    """What each player put in, less what stayed in the pot."""
    count, stakes = len(stacks), script["stakes"]
    before, bets = script["stacks"][:count], np.zeros((len(STREETS), count), dtype=np.int64)
    bets[0] = blinds_due(stakes["small_blind"], stakes["big_blind"], script["big_blind_first"], count)
    bets[0] += script["posts"][:count] + script["straddles"][:count]
    np.maximum.at(bets, (actions["street"], actions["seat"]), actions["amount"])
    put_in = np.minimum(script["antes"][:count] + bets.sum(axis=0), before)
    return (put_in - (before - stacks + won)).tolist()
