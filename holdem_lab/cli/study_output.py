"""Prints the results of studies, whether a command or an experiment file asked for them."""

from typing import TYPE_CHECKING

from holdem_lab.cli.options import Format
from holdem_lab.cli.output import Section, print_result

if TYPE_CHECKING:
    import pandas as pd

    from holdem_lab.studies.compare import Comparison
    from holdem_lab.studies.leaks.finder import Leaks
    from holdem_lab.studies.learning.learn import Learning
    from holdem_lab.studies.tune import Tuning

_DIFFERENCES = ("difference", "difference_low", "difference_high")
_SHARES = dict.fromkeys(("prize", "first_prize", "second_prize", "fair_share", "se", "difference_se"), ".2%")
_FORMATS = _SHARES | dict.fromkeys(("low", "high"), ".2%") | dict.fromkeys(_DIFFERENCES, "+.2%")


def _comparison_section(comparison: "Comparison", key: str, title: str, form: Format) -> Section:
    frame = comparison.to_frame()
    if form is Format.TABLE:
        frame = frame.drop(columns=["settled", "tournaments_needed"])  # the verdict gives these in words
    return Section(key, title, frame, _FORMATS | dict.fromkeys(("low", "high"), "+.2%"))


def print_comparison(comparison: "Comparison", form: Format) -> None:
    section = _comparison_section(comparison, "comparison", "Shares of the prizes on the same cards", form)
    print_result(form, section, facts={"verdict": comparison.verdict}, note=comparison.verdict)


def print_shares(frame: "pd.DataFrame", form: Format) -> None:
    """A sweep or a matchup matrix."""
    formats = dict.fromkeys(frame.select_dtypes("float"), "g") | _FORMATS
    section = Section("results", "Shares of the prizes, luck taken out (95% intervals)", frame, formats)
    note = "The difference is the gain over the unchanged bot, on the same cards." if "difference" in frame else ""
    print_result(form, section, note=note)


def print_tuning(tuning: "Tuning", form: Format) -> None:
    from holdem_lab.bots.lineup import policy_of

    changes = tuning.changes.rename(columns={"after": "tuned"})
    formats = {"before": "g", "tuned": "g", "change": "+.4g", "share_of_range": "+.0%"}
    values = {name: each.value for name, each in policy_of(tuning.bot).parameters().items()}
    print_result(
        form,
        _comparison_section(tuning.holdout, "holdout", "On seeds that the search never saw", form),
        Section("parameters", f"The parameters of {tuning.holdout.first}, the largest moves first", changes, formats),
        facts={
            "improved": tuning.improved,
            "verdict": tuning.verdict,
            "profile": {"name": tuning.holdout.first} | values,
        },
        note=tuning.verdict,
    )


def print_leaks(leaks: "Leaks", form: Format) -> None:
    table, formats = leaks.table, {"times": ".2f", "se": ".2%"} | dict.fromkeys(("gain", "low", "high"), "+.2%")
    if form is Format.TABLE:
        if not table["holds"].any():  # so nothing was mended either
            print(leaks.verdict)
            return
        table = table.loc[table["holds"], ["took", "times", "better", "gain", "low", "high", "spot"]]
    print_result(
        form,
        Section(
            "leaks",
            "Leaks that held up: times a tournament, and the gain in share of the prizes (95% intervals)",
            table,
            formats,
        ),
        _comparison_section(leaks.holdout, "holdout", "The mended bot, on seeds that the finder never saw", form),
        facts={"verdict": leaks.verdict},
        note=leaks.verdict,
    )


def print_example(leaks: "Leaks", rank: int) -> None:
    from holdem_lab.studies.arena import CANDIDATE

    replay, leak = leaks.replay(rank), leaks.table.loc[rank]
    heading = f"Leak {rank}" if leak.holds else f"Spot {rank}, which did not hold up as a leak"
    print(f"\n{heading}: {leak.spot}")
    print(f'The bot, called "{CANDIDATE}" here, {leak.took}. The choice to weigh against that is {leak.better}.')
    print(replay)


def print_learning(learning: "Learning", form: Format) -> None:
    history = learning.history
    if form is Format.TABLE:  # a few rounds show the curve
        history = history.iloc[:: -max(len(history) // 8, 1)].iloc[::-1]
    print_result(
        form,
        _comparison_section(learning.holdout, "holdout", "On seeds that the learner never saw", form),
        Section(
            "history", "Its share of the prizes while it learnt, with some choices made at random", history, _FORMATS
        ),
        facts={"verdict": learning.verdict},
        note=learning.verdict,
    )
