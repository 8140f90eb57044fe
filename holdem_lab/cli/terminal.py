"""The terminal client: tells a person what happens at their table, and asks for their choices.

Each question raises EOFError when they quit or the input ends.
"""

import sys
from contextlib import suppress
from itertools import count

from holdem_lab.bots.python.choices import CALL, Choice, choice_of
from holdem_lab.bots.python.view import View
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.live import LiveTournament
from holdem_lab.runs.replay.story import hand_lines, hand_title, ordinal, seat_labels
from holdem_lab.runs.replay.text import line_text, name_width, spaced
from holdem_lab.runs.replay.tournament import departures, standings_lines
from holdem_lab.studies.situations.action_words import choice_meant, read_text
from holdem_lab.support.errors import InputError
from holdem_lab.support.text import printable

_AGAIN, _FAST_FORWARD = "start again", "fast-forward"


def play_games(setup: Setup) -> None:
    """Each new game is the seed's next tournament."""
    with suppress(EOFError):
        for number in count():
            print(f"{setup.score.game.capitalize()} {number} of seed {setup.seed}")
            _play_game(LiveTournament(setup, number), setup.score.is_match)
            print()
    print("Goodbye.")


def _play_game(game: LiveTournament, is_match: bool) -> None:
    narrator = _Narrator(game)
    while view := game.play_on():
        narrator.catch_up()
        game.choose(view, ask_choice(view))
    narrator.catch_up()
    standings = game.standings()
    if is_match:
        print("", *standings_lines(standings, seat_labels(game.names())), sep="\n")
        ask_which("The session is over.", _AGAIN)
        return
    place = standings[game.seat].place
    print("\nYou win!" if place == 1 else f"\nYou finish {ordinal(place)} of {len(standings)}.")
    is_over = standings[game.seat].hands_played == max(row.hands_played for row in standings)
    if is_over or ask_which("The others play on.", _FAST_FORWARD, _AGAIN) == _FAST_FORWARD:
        print("\n".join(standings_lines(standings, seat_labels(game.names()))))
        ask_which("The tournament is over.", _AGAIN)


class _Narrator:
    """Prints each line of the person's hands once."""

    def __init__(self, game: LiveTournament) -> None:
        self._game, self._hand, self._lines_told = game, 0, 0

    def catch_up(self) -> None:
        game, labels = self._game, seat_labels(self._game.names())
        for record in game.hands_from(self._hand):
            if all(player.seat != game.seat for player in record.players):
                return
            if record.hand > self._hand or not self._lines_told:
                self._hand, self._lines_told = record.hand, 0
                print(f"\n{hand_title(record)}")
            lines = hand_lines(record, labels, viewer=game.seat) + departures(record, labels, game.standings())
            for line in lines[self._lines_told :]:
                print(line_text(line, name_width(labels.values())))
            self._lines_told = len(lines)


def _answer(prompt: str) -> str:
    print(prompt, end="", flush=True)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except UnicodeDecodeError:
        line = "?\n"
    if not line.endswith("\n") or not sys.stdin.isatty():
        print()  # nothing echoed the end of the line
    words = " ".join(line.lstrip("\ufeff").lower().split())
    if not line or words in ("q", "quit", "exit"):
        raise EOFError
    return words


def ask_which(question: str, *options: str) -> str:
    """One of `options`, each of which its first letter also picks."""
    menu = ", ".join(f"[{option[0]}]{option[1:]}" for option in (*options, "quit"))
    while True:
        words = _answer(f"{question} {menu} > ")
        for option in options:
            if words in (option, option[0], option.replace("-", " ").split()[0], option.replace("-", " ")):
                return option
        print("Type one of the letters in brackets.")


def ask_choice(view: View) -> Choice:
    verb = "[r]aise to" if any(view.bets) or view.to_call else "[b]et"
    options = ["[f]old", f"[c]all {view.to_call:,}" if view.to_call else "[c]heck"]
    if view.can_raise:
        options += [f"{verb} {view.min_raise_to:,}-{view.max_raise_to:,}"] * (view.min_raise_to < view.max_raise_to)
        options.append("[a]ll-in")
    print(f"You hold {' '.join(spaced(view.cards))} and {view.stack:,} chips. The pot is {view.pot:,}.")
    while True:
        meant = _meaning(_answer(f"{', '.join(options)}, [q]uit > "), view)
        if isinstance(meant, Choice):
            return meant
        print(meant)


def _meaning(words: str, view: View) -> Choice | str:
    """The choice, or what is wrong with the words."""
    try:
        said = read_text(words)
        if len(said) != 1:
            raise InputError("type one choice, such as f, c or q")
        choice = choice_of(choice_meant(said[0], view._table()))
    except InputError as error:
        return printable(f"That will not do: {error}.")
    if choice.amount and not view.can_raise:
        return CALL if said[0].verb == "all-in" else "You cannot raise here. Type f or c."
    if choice.amount and not view.min_raise_to <= choice.amount <= view.max_raise_to:
        return f"The total must be from {view.min_raise_to:,} to {view.max_raise_to:,}."
    return choice
