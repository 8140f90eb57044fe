"""Plays a run's hands through the engine again, and keeps what the player to act could see at each decision."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.engine import scripted
from holdem_lab.engine.machine import key_of_decision
from holdem_lab.engine.state import State, key_of_tournament
from holdem_lab.game.rules import Rules, prize_shares
from holdem_lab.game.table import COUNTS, MAX_SEATS
from holdem_lab.odds.tables.preflop_table import checked_preflop_table
from holdem_lab.reading.charts import make_charts
from holdem_lab.reading.ranges import Mind, forget_ranges
from holdem_lab.reading.spot import SPOT
from holdem_lab.runs.decisions.logged import Logged, logged_parts
from holdem_lab.runs.decisions.scripts import codes_of, moves_of, scripts_of
from holdem_lab.runs.source import Source
from holdem_lab.runs.storage.stored import Stored
from holdem_lab.support.compiling.kernel import One, Record, inlined, kernel
from holdem_lab.support.compiling.streams import substream
from holdem_lab.support.errors import InputError, shown, suggestion

# One decision. `key` is that of its random stream, and `row` its row of the actions.
MOMENT = np.dtype(
    [("spot", SPOT), *((name, np.int64) for name in ("tournament", "hand", "row", "holding", "key", "choice"))],
    align=True,
)
HANDS_AT_A_TIME = 2_000
_MOST_SUGGESTED = 8
_ALL_LEGAL = -1


class Stretch(NamedTuple):
    """Some whole hands, and the decisions in them that were asked for."""

    logged: Logged
    moments: NDArray[np.void]


def walk(source: Source, bot: str | None = None) -> Iterator[Stretch]:
    """Every decision in order, or those of one `bot`. Only a part of the run is in memory at a time.

    Imported hands give no prizes or seed, so they count as played for one prize, with seed 0.
    """
    table = scripted.ScriptedTable()
    states, logs = table.states, table.logs()
    states["settings"]["rotations"] = source.rotations
    states["spot"]["table"]["prizes"] = prize_shares(source.rules or Rules())
    states["settings"]["seed"] = source.seed or 0
    for part in logged_parts(source):
        people, first = _people(part), 0
        counts = np.zeros(people.max(initial=0) + 1, dtype=COUNTS)
        for start in range(0, len(part.hands), HANDS_AT_A_TIME):
            logged = part.between(start, start + HANDS_AT_A_TIME)
            scripts, moves = _scripted(source, logged, people[first : first + len(logged.players)])
            first += len(logged.players)
            wanted = np.ones(len(logged.actions), bool) if bot is None else np.array(logged.actions["bot"] == bot)
            moments = np.empty(wanted.sum(), dtype=MOMENT)
            mucked = np.zeros(MAX_SEATS, dtype=np.int64)  # only the pots depend on it, and those are never paid
            if (hand := _walk(states, (scripts, moves, mucked), counts, wanted, moments, logs)) != _ALL_LEGAL:
                place = f"tournament {scripts['tournament'][hand]}, hand {scripts['hand'][hand]}"
                raise InputError(f"{place}: the logged actions break the rules; simulate or import the run again")
            yield Stretch(logged, moments)


def checked_player(name: str, source: Source, given: object) -> str:
    """One of the run's names. Letter case matters only between two that differ in nothing else."""
    text = getattr(given, "name", given)
    if not isinstance(text, str):
        raise InputError(f"{name}: must be the name of one of the run's players, not {shown(given)}")
    alike = [each for each in source.names if each.casefold() == text.strip().casefold()]
    if text in source.names or len(alike) == 1:
        return text if text in source.names else alike[0]
    way_out = suggestion(text, source.names) if source.names else "it holds no hands"
    if way_out.startswith("choose") and len(source.names) > _MOST_SUGGESTED:
        best = ", ".join(best_known(source))
        way_out = f"those with most known cards are {best}" if best else "run.bots lists them"
    raise InputError(f"{name}: nobody in this run is called {shown(text)}; {way_out}")


def best_known(source: Source) -> list[str]:
    """The few players whose cards are known in most hands."""
    if not source.is_imported:
        return list(source.names[:_MOST_SUGGESTED])
    players = source.frame("player_hands")
    counts = players.loc[players["cards"].notna(), "bot"].value_counts()
    return list(counts[counts > 0].index[:_MOST_SUGGESTED])


def preflop_table_of(source: Source) -> pd.DataFrame:
    """The one that the run was played with. It is at hand even where the run's Python bots are not."""
    if isinstance(source, Stored):
        return checked_preflop_table(pd.DataFrame(source.manifest.preflop_table))
    return checked_preflop_table(None) if source.is_imported else source.playable_setup().preflop_table


def charts_of(source: Source) -> One:
    return make_charts(preflop_table_of(source))


def _people(part: Logged) -> NDArray[np.intp]:
    """For each row of the players, a number that stays with that player for a tournament.

    Imported players go by name, since they may change seats. Only those who share a name are told apart by seat.
    """
    players = part.players
    tournament = pd.factorize(players["tournament"])[0]
    named = pd.factorize(tournament << 32 | codes_of(players["bot"]))[0]
    is_twin = pd.Series(part.hand_rows(players) << 32 | named).duplicated().to_numpy()
    return pd.factorize(named << 32 | np.where(np.isin(named, named[is_twin]), players["seat"], 0))[0]


def _scripted(source: Source, logged: Logged, people: NDArray[np.intp]) -> tuple[NDArray[np.void], NDArray[np.void]]:
    hand = logged.hand_rows(logged.players)
    if source.rules is None:  # a site's seat numbers can be anything, but the rows go round the table
        seats, size = np.arange(len(hand)) - hand.searchsorted(hand), MAX_SEATS
    else:
        seats, size = logged.players["seat"].to_numpy(), source.rules.seats or MAX_SEATS
    scripts = scripts_of(logged, seats, size, source.is_imported)
    moves, scripts["moves"] = moves_of(logged, seats)
    scripts["stops"], scripts["bots"][hand, seats] = True, people
    return scripts, moves


@inlined
def forget_other_hands(moments: NDArray[np.void], row: int, mind: Mind) -> None:
    """Call this before reading ranges at each of `moments` in turn. Those read earlier in the same hand are kept."""
    now, before = moments[row], moments[max(row - 1, 0)]
    if row == 0 or now["hand"] != before["hand"] or now["tournament"] != before["tournament"]:
        forget_ranges(mind)


@kernel
def _walk(
    states: One,
    script_parts: tuple,
    counts: NDArray[np.void],
    wanted: NDArray[np.bool_],
    moments: NDArray[np.void],
    logs: tuple,
) -> int:
    """It gives the first hand that breaks a rule. `counts` has those of each of the scripts' `bots` so far."""
    (scripts, moves, mucked), (rows, transcript) = script_parts, logs
    state, first, kept = states[0], 0, 0
    table = state["spot"]["table"]
    for number in range(len(scripts)):
        script = scripts[number]
        scripted.begin_script(state, script)
        state["hand_key"] = substream(key_of_tournament(state), state["hand"])
        for seat in range(table["seats"]):
            if script["stacks"][seat]:
                table["counts"][seat] = counts[script["bots"][seat]]
        played, last = first, first + script["moves"]
        for index in range(first, last + 1):
            if index < last and not (moves[index]["kind"] == scripted.CHOOSES and wanted[moves[index]["source"]]):
                continue
            fault, _ = scripted.play_moves(state, rows, transcript, moves[played:index], mucked, script)
            if fault != scripted.LEGAL:
                return number
            played = index
            if index < last:
                if moves[index]["seat"] != table["to_act"]:
                    return number
                _keep(state, moves[index], moments[kept])
                kept += 1
        for seat in range(table["seats"]):
            if script["stacks"][seat]:
                counts[script["bots"][seat]] = table["counts"][seat]
        first = last
    return _ALL_LEGAL


@inlined
def _keep(state: State, move: Record, moment: Record) -> None:
    moment["spot"], moment["key"] = state["spot"], key_of_decision(state)
    moment["tournament"], moment["hand"], moment["row"] = state["tournament"], state["hand"], move["source"]
    moment["holding"], moment["choice"] = state["holding"][move["seat"]], move["value"]
