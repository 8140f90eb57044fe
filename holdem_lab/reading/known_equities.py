"""Remembers equities that have been rolled out, by a hash of all that they depend on.

A decision's random stream is fixed by where it falls, so the same question always has the same answer. It comes up
again within a decision, in the branches of a fork, and above all when a study's candidates play the same tournament.
"""

import math

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.streams import substream

_SHELF_ROOM = 4
# A hundred tournaments ask about 15,000 questions. A short memory uses few shelves, which stay in the cache.
_ALL_SHELVES, _FEW_SHELVES = 1 << 14, 1 << 6

_SHELF = np.dtype([("questions", np.int64, _SHELF_ROOM), ("answers", np.float64, _SHELF_ROOM)])  # the newest first
MEMORY = np.dtype([("shelves", _SHELF, _ALL_SHELVES), ("is_long", np.bool_)], align=True)
Memory = Record


@inlined
def equity_question(spot: Spot, reader: Reader, opponents: int, holding: int, key: int) -> int:
    """A 64-bit hash of the cards, the stream, the reader, and every tell of the `opponents` (a mask)."""
    table = spot["table"]
    cards: int = np.int64(holding)  # type: ignore[assignment]
    for index in range(BOARD_SIZE):
        cards = cards << 8 | table["board_cards"][index] & 0xFF
    question = substream(substream(substream(key, reader["number"]), reader["rollouts"]), cards)
    for seat in range(table["seats"]):
        if opponents >> seat & 1:
            question = substream(question, range_question(spot, reader, seat))
    return question


@compiled
def range_question(spot: Spot, reader: Reader, seat: int) -> int:
    """A 64-bit hash of all that a range depends on but the board."""
    question = reader["number"]
    for number in range(spot["tell_count"][seat]):
        tell, facts = spot["tells"][seat, number], 0
        for fact in (tell["street"], tell["action"], tell["opponents"], tell["raises"]):
            facts = facts << 8 | np.int64(fact)  # type: ignore[assignment]
        sizes = substream(facts << 1 | tell["all_in"], _bits_of(tell["size"]) << 32 | _bits_of(tell["big_blinds"]))
        question = substream(question, sizes)
    return question


@inlined
def _bits_of(number: np.float32) -> int:
    return np.int64(np.float32(number).view(np.uint32))  # type: ignore[return-value]


@inlined
def _shelf_of(memory: Memory, question: int) -> Record:
    return memory["shelves"][question & (_ALL_SHELVES if memory["is_long"] else _FEW_SHELVES) - 1]


@inlined
def recall(memory: Memory, question: int) -> float:
    """The answer, or NaN if it is not known."""
    shelf = _shelf_of(memory, question)
    for place in range(_SHELF_ROOM):
        if shelf["questions"][place] == question:
            return shelf["answers"][place]
    return math.nan


@inlined
def remember(memory: Memory, question: int, answer: float) -> None:
    """In place of the oldest answer on its shelf."""
    shelf = _shelf_of(memory, question)
    questions, answers = shelf["questions"], shelf["answers"]
    for place in range(_SHELF_ROOM - 1, 0, -1):
        questions[place], answers[place] = questions[place - 1], answers[place - 1]
    questions[0], answers[0] = question, answer
