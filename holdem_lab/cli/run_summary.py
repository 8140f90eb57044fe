"""Prints who won a run and how each bot played."""

from typing import TYPE_CHECKING

from holdem_lab.cli.options import Format
from holdem_lab.cli.output import print_result
from holdem_lab.support.display import Section

if TYPE_CHECKING:
    from holdem_lab.runs.run import Run


def print_run(
    run: "Run",
    form: Format,
    min_players: int = 2,
    min_depth: float = 0,
    max_players: int | None = None,
    max_depth: float | None = None,
) -> None:
    source, sections, notes = run._source, [], []
    if source.has("standings"):
        rates = run.win_rates(adjust=source.luck).sort_values("win_rate", ascending=False, kind="stable")
        title = f"Who wins: {source.describe()} (95% intervals{', luck taken out' if source.luck else ''})"
        sections.append(Section("win_rates", title, rates, dict.fromkeys(rates.columns[1:], ".2%")))
        if capped := source.capped():
            notes.append(f"{capped:,} tournaments reached the limit on hands, so their places went by chips.")
    if source.has("player_hands"):
        styles = run.styles(min_players, min_depth, max_players=max_players, max_depth=max_depth)
        is_filtered = (min_players, min_depth, max_players, max_depth) != (2, 0, None, None)
        bounds = f"{_span(min_players, max_players)} players, {_span(min_depth, max_depth)} big blinds"
        scope = bounds if is_filtered else "all hands"
        title = f"How each plays ({scope if sections else f'{source.describe()}; {scope}'})"
        if form is Format.TABLE and not source.has("standings"):  # real players' samples differ a hundredfold
            hands = run.chips_won(min_players, min_depth, max_players=max_players, max_depth=max_depth)["hands"]
            styles = hands.sort_values(ascending=False, kind="stable").to_frame().join(styles)
        formats = dict.fromkeys(styles.columns, ".1%") | {"hands": ",", "af": ".2f"}
        sections.append(Section("styles", title, styles, formats))
    facts = {"tournaments": run.tournaments, "seed": run.seed, "behaviour_version": run.behaviour_version}
    facts |= {"luck_adjusted": source.luck, "partial": source.partial}
    print_result(form, *sections, facts=facts, note="\n".join(notes))


def _span(least: float, most: float | None) -> str:
    return f"{least:g}+" if most is None else f"{least:g} to {most:g}"
