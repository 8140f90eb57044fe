"""Reads one hand's text into the neutral form."""

import re
from functools import lru_cache

from holdem_lab.histories.amounts import Amount
from holdem_lab.histories.sites import lines
from holdem_lab.histories.sites.contradictions import refuse_contradictions
from holdem_lab.histories.sites.foreign import language_fault
from holdem_lab.histories.sites.heading import stakes_of
from holdem_lab.histories.sites.seating import Seating, seating_of, sitting_out
from holdem_lab.histories.sites.splitting import SiteText
from holdem_lab.histories.written import UNNAMED, WrittenAction, WrittenHand, checked_holdings, table_seats
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.text import normal_name

_HOLE_CARDS = re.compile(r"\*\*\* +HOLE +CARDS +\*\*\*[^\S\n]*$", re.MULTILINE)
_STREET = re.compile(r"\*\*\* +(?:(?:FLOP|TURN|RIVER) +\*\*\*.*\[([^][]+)\]|SHOW *DOWN +\*\*\*)")
_DEALT_TO = "Dealt to "
_DEALT = re.compile(r"Dealt +to +(.*\S) +\[([^][]+)\]")
_COLLECTED = re.compile(rf"(.*\S) +collected +({lines.CHIPS}) +from +(?:main +|side +)?pot(?:-[0-9]+)?")
_SUMMARY_CARDS = re.compile(r"Seat +([0-9]{1,3}):.*\[(?:(?<= mucked \[)|(?<= showed \[))([^][\n]+)\].*")
_BETTING = ("f", "cc", "cbr")
_RAKE = re.compile(rf"\| +Rake +({lines.CHIPS})")
_CANCELLED = re.compile(r"^[ \t]*Hand cancell?ed", re.MULTILINE)


class CutOffError(InputError):
    """A whole copy of the hand may yet come."""


def written_hand(text: SiteText, tournament_id: str | None) -> WrittenHand:
    try:
        return _written_hand(text, tournament_id)
    except InputError:
        if fault := language_fault(f"{text.heading}\n{text.body}"):
            raise InputError(fault) from None
        if _CANCELLED.search(text.body):
            raise InputError("the site cancelled it") from None
        raise


def _written_hand(text: SiteText, tournament_id: str | None) -> WrittenHand:
    if text.summary is None:
        raise CutOffError("it is cut off before its summary")
    stakes = stakes_of(text.heading)
    opening, *played = _HOLE_CARDS.split(text.body)
    if len(played) != 1:
        raise InputError("it must have one line that says *** HOLE CARDS ***")
    seating = seating_of(opening, played[0], stakes)
    play, antes, blinds = _Play(seating), seating.antes, seating.blinds
    play.read(played[0])
    play.finish(text.summary)
    names, rake = list(map(_player_name, seating.names)), _RAKE.search(text.summary)
    if not (min_bet := blinds.big or stakes.big_blind):
        raise InputError("it has no big blind, so the smallest bet is not known")
    hand = WrittenHand(
        stacks=seating.stacks,
        antes=antes,
        dead_antes=antes.count(0) == len(names) - 1,  # a lone ante is for the table
        blinds=blinds,
        min_bet=min_bet,
        level=stakes.level,
        names=names,
        seats=table_seats(seating.numbers, len(names)),
        texts=play.texts,
        actions=play.actions,
        holdings=checked_holdings(play.actions, play.texts, names),
        hand_id=text.hand_id,
        tournament_id=tournament_id,
        winnings=play.winnings,
        rake=lines.chips(rake[1]) if rake else 0,
        sitting_out=sitting_out(text.body, seating.names),
        is_from_site=True,
    )
    refuse_contradictions(hand, text.summary)
    return hand


@lru_cache(maxsize=10_000)
def _player_name(name: str) -> str:
    return normal_name(name) or UNNAMED


class _Play:
    """The lines from the hole cards on. A name may hold anything, so names are looked up and never parsed."""

    def __init__(self, seating: Seating) -> None:
        self._numbers, self._all_in = seating.numbers, seating.all_in
        self._by_name = {name: place for place, name in enumerate(seating.names)}
        self.actions: list[WrittenAction] = []
        self.texts: list[str] = []
        self.winnings: list[Amount] = [0] * len(seating.names)
        self._showdown: list[tuple[WrittenAction, str]] = []

    def read(self, text: str) -> None:
        for line in filter(None, map(str.strip, text.split("\n"))):
            name, _, words = line.rpartition(": ")
            player = self._by_name.get(name)
            try:
                if player is None or (action := lines.action(player, words)) is None:
                    self._read_other(line, name, words)
                elif action.verb in _BETTING and not self._all_in:  # most lines, so they are spared a call
                    self.actions.append(action)
                    self.texts.append(line)
                else:
                    self._add(action, line)
            except InputError as error:
                raise InputError(f"{shown(line)}: {error}") from None

    def finish(self, summary: str) -> None:
        """Sites show cards at any time after an all-in, and tell more of them in the summary."""
        for action, line in self._showdown:
            self.actions.append(action)
            self.texts.append(line)
        if "[" in summary:
            for found in _SUMMARY_CARDS.finditer(summary):
                if (number := int(found[1])) in self._numbers:
                    cards = lines.hole_cards(found[2])
                    self._add(WrittenAction("seen", self._numbers.index(number), cards=cards), found[0].strip())

    def _add(self, action: WrittenAction, line: str) -> None:
        if action.verb == "f" and action.player in self._all_in:  # the site folds an absent player even so
            self._showdown.append((action._replace(verb="muck"), line))
        elif action.verb in ("show", "muck"):
            self._showdown.append((action, line))
        elif action.verb:
            self.actions.append(action)
            self.texts.append(line)

    def _read_other(self, line: str, name: str, words: str) -> None:
        """What moves no chips in the hand is passed over: chat, re-buys, bounties, places, lost connections."""
        if (line.startswith(_DEALT_TO) and line[len(_DEALT_TO) :] in self._by_name) or lines.is_chat(line):
            return
        name = name.rstrip()
        if street := _STREET.fullmatch(line):
            if street[1]:
                self._add(WrittenAction("db", cards=lines.cards_of(street[1])), line)
        elif dealt := _DEALT.fullmatch(line):
            self._add(WrittenAction("seen", self._player(dealt[1]), cards=lines.hole_cards(dealt[2])), line)
        elif " collected " in line and (collected := _COLLECTED.fullmatch(line)):
            self.winnings[self._player(collected[1])] += lines.chips(collected[2])
        elif name and (action := lines.action(self._by_name.get(name, 0), words)):
            if action.verb:
                self._add(action._replace(player=self._player(name)), line)
        elif line.startswith("*** ") and not self._mentions_a_name_with(line, "*** "):
            raise InputError("a second board is not supported" if "FIRST" in line else "is not a street of hold'em")
        elif name in self._by_name and not self._mentions_a_name_with(line, ": "):
            raise InputError("is not an action that is known")

    def _mentions_a_name_with(self, line: str, mark: str) -> bool:
        return any(mark in f"{name} " and name in line for name in self._by_name)

    def _player(self, name: str) -> int:
        if name not in self._by_name:
            raise InputError(f"{shown(name)} is not dealt in")
        return self._by_name[name]
