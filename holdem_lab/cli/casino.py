"""`holdem-lab casino`."""

from pathlib import Path
from typing import Annotated

import typer

from holdem_lab.cli.options import Format, FormatOption, JobsOption, SeedOption, whole_option
from holdem_lab.cli.output import print_result
from holdem_lab.cli.saving import GridPlotOption, check_outputs, save_grids
from holdem_lab.support.display import Section
from holdem_lab.support.errors import InputError

_EXACT_FORMATS = {"house_edge": ".5%", "return_to_player": ".3%", "advertised": ".2%"}
_PLAYED_FORMATS = dict.fromkeys(("return_to_player", "se", "low", "high", "house_edge"), ".2%")


def casino(
    ante_pays: Annotated[str, typer.Option(help="The lowest win that pays the ante: straight or flush.")] = "straight",
    hands: Annotated[bool, typer.Option("--hands", help="Also list the value of each starting hand.")] = False,
    cards: Annotated[str | None, typer.Option(help="Only give the best action with these two cards.")] = None,
    board: Annotated[str, typer.Option(help="With --cards: the flop, or the flop and the turn.")] = "",
    rounds: Annotated[int | None, whole_option(help="Also simulate this many rounds.")] = None,
    strategy: Annotated[
        str | None, typer.Option(help="How to play the rounds: best, passive, aggressive or pairs.  [default: best]")
    ] = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    out: Annotated[
        Path | None, typer.Option(help="Write the rounds to this CSV file, or without --rounds the hands' values.")
    ] = None,
    plot: GridPlotOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Solve or simulate the dealer game, Texas Hold'em Bonus."""
    import pandas as pd

    from holdem_lab.casino import simulate, solve, summary
    from holdem_lab.casino.rules import ADVERTISED_RETURN
    from holdem_lab.odds.tables.hand_tables import write_table

    if cards is not None:
        if hands or rounds is not None or strategy or out or plot:
            raise InputError("--cards gives one action; leave out --hands, --rounds, --strategy, --out and --plot")
        _advise(cards, board, ante_pays, jobs, form)
        return
    if board:
        raise InputError("--board needs --cards, the player's two cards")
    if strategy and rounds is None:
        raise InputError("--strategy needs --rounds, the number of rounds to play with it")
    check_outputs(out, plot)
    played = None if rounds is None else simulate(rounds, strategy or "best", ante_pays, seed=seed, jobs=jobs)
    solved = solve(ante_pays, jobs=jobs)
    figures = {name: getattr(solved, name) for name in ("house_edge", "mean_stake", "sd", "return_to_player")}
    exact = pd.DataFrame([{"ante_pays": solved.ante_pays, **figures, "advertised": ADVERTISED_RETURN}])
    sections = [Section("exact", "Best play, exact, for each ante", exact, _EXACT_FORMATS)]
    if played is not None:
        row = {"strategy": strategy or "best", "rounds": rounds, **summary(played)}
        sections.append(Section("simulated", "Simulated, with a 95% interval", pd.DataFrame([row]), _PLAYED_FORMATS))
    if hands:
        sections.append(Section("hands", "The value of playing on, in antes (a fold is -1)", solved.hands))
    if out:
        write_table(solved.hands if played is None else played.set_index("round"), out)
    if plot:
        save_grids(plot, {"The value of playing on, in antes (a fold is -1)": solved.hands["play_value"]})
    folds = sorted(solved.hands.index[solved.hands["fold"]])
    # CSV holds one table, which should be the one that was asked for.
    shown = sections[-1:] if form is Format.CSV else sections
    print_result(form, *shown, facts={"fold": folds}, note=f"Best play folds {' '.join(folds)}.")


def _advise(cards: str, board: str, ante_pays: str, jobs: int | None, form: Format) -> None:
    import pandas as pd
    from joblib import parallel_config

    from holdem_lab.cards.deck import card_text, parse_cards
    from holdem_lab.casino import best_action
    from holdem_lab.support.parallel.workers import checked_jobs

    with parallel_config(n_jobs=checked_jobs(jobs)):
        action = best_action(cards, board, ante_pays)
    row = {"cards": card_text(parse_cards(cards)), "board": card_text(parse_cards(board)), "action": action}
    print_result(form, Section("advice", "The best action", pd.DataFrame([row])))
