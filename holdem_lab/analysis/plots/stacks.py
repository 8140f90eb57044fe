"""The chips of one tournament's players, hand by hand."""

from collections import Counter
from collections.abc import Iterable, Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import short_labels
from holdem_lab.analysis.plots.theme import bot_colours, figure_and_axes, literal

CHART_INCHES = (8.0, 3.6)
_MOST_LINES = 14
_DASHES = ("-", "--", ":", "-.")  # for players who share a colour


def most_seen(chips: Mapping[str, Mapping[int, int]]) -> list[str]:
    """As many of the players as a chart can hold."""
    return sorted(sorted(chips, key=lambda name: -len(chips[name]))[:_MOST_LINES])


@in_any_script
def stack_chart(
    chips: Mapping[str, Mapping[int, int]], ax: Axes | None, title: str, measure: str, everyone: Iterable[str] = ()
) -> Figure:
    """`chips` gives each player's chips by the number of hands played. Of many players, the most seen are drawn.

    `everyone` is the run's players in its own order, which gives each the colour that they have in its other plots.
    """
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    names = most_seen(chips)
    colours = bot_colours([*everyone, *names])
    lines = [ax.plot(list(chips[name]), list(chips[name].values()), color=colours[name])[0] for name in names]
    drawn: Counter[str] = Counter()
    for name, line in zip(names, lines, strict=True):
        line.set(linestyle=_DASHES[drawn[colours[name]] % len(_DASHES)])
        drawn[colours[name]] += 1
        line.set(marker="o", markevery=[len(chips[name]) - 1], markersize=4, clip_on=False)
    labels = list(short_labels(names).values())
    ax.legend(lines, labels, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize="small")
    ax.set(title=literal(title), xlabel="Hands played", ylabel=measure, xlim=(0, None))
    ax.set_ylim(bottom=0 if min(min(chips[name].values()) for name in names) >= 0 else None)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.25)
    return figure
