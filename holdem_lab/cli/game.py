"""The terminal client: tells a person what happens at their table, and passes on their choices."""

from contextlib import suppress
from itertools import count

from holdem_lab.cli.prompts import ask_choice, ask_which
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.live import LiveTournament
from holdem_lab.runs.replay.story import hand_lines, hand_title, ordinal, seat_labels
from holdem_lab.runs.replay.text import line_text, name_width
from holdem_lab.runs.replay.tournament import departures, standings_lines

_AGAIN, _FAST_FORWARD = "start again", "fast-forward"


def play_games(setup: Setup) -> None:
    """Each new game is the seed's next tournament."""
    with suppress(EOFError):
        for number in count():
            print(f"Tournament {number} of seed {setup.seed}")
            _play_game(LiveTournament(setup, number))
            print()
    print("Goodbye.")


def _play_game(game: LiveTournament) -> None:
    narrator = _Narrator(game)
    while view := game.play_on():
        narrator.catch_up()
        game.choose(view, ask_choice(view))
    narrator.catch_up()
    standings = game.standings()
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
