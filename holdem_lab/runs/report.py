"""Gathers what a run's log allows into its report."""

import math
from collections.abc import Callable, Iterator
from itertools import chain

from holdem_lab import __version__
from holdem_lab.analysis.groups import fairly_known
from holdem_lab.analysis.report import sections
from holdem_lab.analysis.report.blocks import Section
from holdem_lab.analysis.report.findings import METHOD, Findings
from holdem_lab.analysis.report.page import page
from holdem_lab.bots.guests.faults import fault_lines
from holdem_lab.game.rules import Rules
from holdem_lab.runs.command_line import rerun, rule_text
from holdem_lab.runs.source import Source
from holdem_lab.runs.statistics import Statistics
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path, write_text
from holdem_lab.support.text import printable

_MOST_NAMED = 20


def report(source: Source, path: PathLike | None, opening: Callable[[], Section | None] = lambda: None) -> str:
    """`opening` makes a section to come first, once the arguments are known to be good."""
    path = None if path is None else as_path("path", path)
    if not len(source.numbers):
        raise InputError("this run holds no tournament yet, so there is nothing to report")
    shown, findings, method = _contents(source)
    html = page(
        description=printable(source.describe()),
        opening=opening(),
        unit=_unit(source),
        notes=list(_notes(source)),
        settings=_settings(source),
        rerun=rerun(source),
        sections=shown,
        findings=findings,
        method=method,
    )
    if path is not None:
        write_text(path, html)
    return html


def _contents(source: Source) -> tuple[list[Section], list[str], str]:
    """The sections, the findings, and how those were reached. Each frame is worked out once, for both."""
    run, unit, is_match = Statistics(source), _unit(source), source.score.is_match
    finder = Findings(len(source.frame("hands")) if unit == "hand" else len(source.numbers) // source.rotations, unit)
    fair = fairly_known(source.frame("player_hands")) if source.is_imported else list(source.names)
    shown: list[Section] = []
    found: list[Iterator[str]] = []
    if is_match:
        won = run.winnings(adjust=source.luck)
        positions = run.winnings(adjust=source.luck, by="position") if source.has("player_hands") else None
        shown.append(sections.winnings(won, run.winnings() if source.luck else None, positions, run._curve()))
        found.append(finder.who_wins_a_match(won, source.luck))
    elif source.has("standings"):
        adjusted, prizes = run.win_rates(adjust=True) if source.luck else None, run.prizes(adjust=source.luck)
        shown.append(sections.who_wins(run.win_rates(), adjusted, prizes, run.places()))
        found.append(finder.who_wins(prizes, run._seats(), source.luck))
    if source.has("player_hands"):
        styles, flow = run.styles(detail=True), run.chip_flow()
        is_biased = ~styles.index.isin(fair, "bot") & styles.index.isin(["bluff_rate"], "statistic")
        styles.loc[is_biased, ["value", "se", "low", "high"]] = math.nan
        overall = run.chips_won(by="level" if source.has("standings") and not is_match else None)
        splits = [] if is_match else [run.chips_won(by="position"), run.chips_won(by="depth")]
        streets = [run.chips_won(by="street")] if source.has("actions") else []
        shown.append(sections.styles(styles, None if source.has("standings") else overall["hands"]))
        shown.append(sections.chips_won([*[overall] * (not is_match), *splits, *streets], flow, unit))
        shown.append(sections.played_hands(run.played_hands().query("bot in @fair")))
        found += [] if source.has("standings") else [finder.who_gains(overall)]
        found += [finder.styles(styles), finder.where_chips_go(splits), finder.chip_flow(flow)]
    if source.has("actions"):
        shown.append(sections.bluffs(bluffs := run.bluffs().query("bot in @fair")))
        found.append(finder.bluffs(bluffs))
    if too_few := finder.too_few():
        return shown, [too_few], ""
    return shown, list(chain.from_iterable(found)), METHOD


def _unit(source: Source) -> str:
    """What one independent observation is called."""
    return source.score.game if source.score.is_match else source.unit[-1]


def _notes(source: Source) -> Iterator[str]:
    if source.partial:
        yield "This run is unfinished. The figures cover the tournaments played so far."
    yield from fault_lines(source.faults())
    if source.is_imported:
        yield "Starting hands and bluffs are left out for players whose cards are known only when they show them."
    if source.skipped:
        yield f"Hands left out of the import: {len(source.skipped):,}."
    if source.mismatches:
        yield f"Hands whose computed stacks differ from the file's: {len(source.mismatches):,}."
    if source.has("standings") and (capped := source.capped()):
        yield f"Tournaments that reached the limit on hands, so that places went by chips: {capped:,}."
    if not source.has("actions"):
        lacking = "bluffs" if source.has("player_hands") else "styles, chips, starting hands and bluffs"
        yield f'This run has log="{source.log}". With log="actions" the report also shows {lacking}.'


def _settings(source: Source) -> dict[str, str]:
    names, more = map(printable, source.names[:_MOST_NAMED]), len(source.names) - _MOST_NAMED
    who = "Players" if source.rules is None else "Bots"
    settings = {who: ", ".join(names) + (f" and {more:,} more" if more > 0 else "")}
    if (rules := source.rules) is not None:
        size = f"{len(source.numbers) // source.rotations:,}, seed {source.seed}"
        settings |= {
            f"{source.score.game.capitalize()}s": size,
            "Table": f"{rules.seats} seats, {_stacks(rules)}" + " at the start of every hand" * rules.reset_stacks,
            "Blinds": _blinds(rules),
            **_ending(rules, source.rotations),
            "Recorded": source.log + (", with card luck" if source.luck else ""),
            "Behaviour": f"version {source.behaviour_version}",
        }
    return settings | {"Report by": f"holdem-lab {__version__}"}


def _ending(rules: Rules, rotations: int) -> dict[str, str]:
    hands = f"{rules.max_hands:,} hands"
    if rules.reset_stacks:
        return {"A session": hands + f", played in each of {rotations} rotations of the seats" * (rotations > 1)}
    payouts = " / ".join(map(rule_text, rules.payouts)) if len(rules.payouts) > 1 else "the winner takes all"
    return {"Payouts": payouts, "Longest": hands}


def _stacks(rules: Rules) -> str:
    if isinstance(rules.stack, int):
        return f"{rules.stack:,} chips each"
    return f"with {' / '.join(f'{stack:,}' for stack in rules.stack)} chips"


def _blinds(rules: Rules) -> str:
    payer = "the big blind" if rules.big_blind_ante else "everyone"
    levels = ", ".join(
        f"{small:,}/{big:,}" + (f" (ante {ante:,} from {payer})" if ante else "")
        for small, big, ante in rules.levels or [(rules.small_blind, rules.big_blind, rules.ante)]
    )
    growth = "" if rules.levels else f", times {rules.blind_growth:g} at each level"
    return levels if rules.reset_stacks else f"{levels}{growth}; hands in a level: {rules.hands_per_level:,}"
