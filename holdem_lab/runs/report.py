"""Gathers what a run's log allows into its report."""

from collections.abc import Iterator

from holdem_lab import __version__
from holdem_lab.analysis.report import sections
from holdem_lab.analysis.report.blocks import Section
from holdem_lab.analysis.report.page import page
from holdem_lab.game.rules import Rules
from holdem_lab.runs.rerun import rerun, rule_text
from holdem_lab.runs.source import Source
from holdem_lab.runs.statistics import Statistics
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path, write_text
from holdem_lab.support.text import printable

_MOST_NAMED = 20


def report(source: Source, path: PathLike | None) -> str:
    path = None if path is None else as_path("path", path)
    if not len(source.numbers):
        raise InputError("this run holds no tournament yet, so there is nothing to report")
    html = page(
        description=printable(source.describe()),
        unit=source.unit[-1],
        notes=list(_notes(source)),
        settings=_settings(source),
        rerun=rerun(source),
        sections=list(_sections(Statistics(source), source)),
    )
    if path is not None:
        write_text(path, html)
    return html


def _sections(run: Statistics, source: Source) -> Iterator[Section]:
    if source.has("standings"):
        adjusted = run.win_rates(adjust=True) if source.luck else None
        yield sections.who_wins(run.win_rates(), adjusted, run.prizes(adjust=source.luck), run.places())
    if source.has("player_hands"):
        yield sections.styles(run.styles(detail=True))
        splits = [run.chips_won(by="position"), run.chips_won(by=None if source.rules is None else "level")]
        yield sections.chips_won(splits, run.chip_flow(), source.unit[-1])
        yield sections.played_hands(run.played_hands())
    if source.has("actions"):
        yield sections.bluffs(run.bluffs())


def _notes(source: Source) -> Iterator[str]:
    if source.partial:
        yield "This run is unfinished. The figures cover the tournaments played so far."
    if source.rules is None:
        yield "Where a history gives cards only at showdowns, starting hands and bluffs are not a fair sample."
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
    settings = {"Bots": ", ".join(names) + (f" and {more:,} more" if more > 0 else "")}
    if (rules := source.rules) is not None:
        settings |= {
            "Tournaments": f"{len(source.numbers):,}, seed {source.seed}",
            "Table": f"{rules.seats} seats, {rules.stack:,} chips each",
            "Blinds": _blinds(rules),
            "Payouts": " / ".join(map(rule_text, rules.payouts)) if len(rules.payouts) > 1 else "the winner takes all",
            "Longest": f"{rules.max_hands:,} hands",
            "Recorded": source.log + (", with card luck" if source.luck else ""),
            "Behaviour": f"version {source.behaviour_version}",
        }
    return settings | {"Report by": f"holdem-lab {__version__}"}


def _blinds(rules: Rules) -> str:
    payer = "the big blind" if rules.big_blind_ante else "everyone"
    levels = ", ".join(
        f"{small:,}/{big:,}" + (f" (ante {ante:,} from {payer})" if ante else "")
        for small, big, ante in rules.levels or [(rules.small_blind, rules.big_blind, rules.ante)]
    )
    growth = "" if rules.levels else f", times {rules.blind_growth:g} at each level"
    return f"{levels}{growth}; hands in a level: {rules.hands_per_level:,}"
