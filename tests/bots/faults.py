"""Counts the faults of release 0.2's five personalities in the action log of any run."""

from collections.abc import Iterator

import pandas as pd

import holdem_lab as hl

HAND = ["tournament", "hand"]
PLAYER = [*HAND, "seat"]
PREMIUM = ["AKs", "AKo", "AQs", "AQo", "QQ", "JJ", "TT"]
STRONG = ["AA", "KK", *PREMIUM]
Cases = tuple[str, pd.DataFrame, pd.Series]  # what is counted, the decisions that gave a chance, and which took it


def decisions(run: hl.Run) -> pd.DataFrame:
    """The action log, with what had happened before each decision and what came of it."""
    about = ["position", "starting_hand", "stack_before", "stack_after", "big_blind", "players", "won", "showdown"]
    log = run.actions.merge(run.player_hands[[*PLAYER, *about]])
    log["raised"], log["folded"] = log.action.isin(["bet", "raise"]), log.action == "fold"
    street = [log.tournament, log.hand, log.street]
    log["raises"] = log.raised.groupby(street, observed=True).cumsum() - log.raised
    log["limped"] = (log.street == "preflop") & (log.action == "call") & (log.raises == 0)
    log["limpers"] = log.groupby(HAND).limped.cumsum() - log.limped
    log["is_first_turn"] = log.groupby(PLAYER).cumcount() == 0
    log["folds_in_the_end"] = log.groupby(PLAYER).folded.transform("any")
    log["depth"] = log.stack_before / log.big_blind
    return log


def _before_the_flop(log: pd.DataFrame) -> Iterator[Cases]:
    premiums = log[log.is_first_turn & (log.raises == 1) & log.starting_hand.isin(PREMIUM)]
    for words, chances in [("a limper", premiums.query("limpers > 0")), ("no limper", premiums.query("limpers == 0"))]:
        yield f"folds AQ+ or TT-QQ to one raise behind {words}", chances, chances.folded
    cheap = log.query("raises == 0 and 0 < price <= 0.2 and depth <= 1")
    yield "folds its last big blind at 4 to 1 or better", cheap, cheap.folded
    halves = log.query("action in ['call', 'raise'] and 2 * amount >= stack_before").drop_duplicates(PLAYER)
    yield "puts in half its stack before the flop and then folds", halves, halves.folds_in_the_end
    short = log.query("raises == 0 and to_call > 0 and depth <= 15")
    folds_before_the_flop = log.groupby(PLAYER).folded.transform("any")[short.index]
    yield "limps and folds to a raise at 15 big blinds or less", short, short.limped & folds_before_the_flop
    first_in = log.query("raises == 0 and limpers == 0 and to_call > 0 and reason in ['starting hand', 'slow-play']")
    yield "limps first in", first_in, first_in.limped
    buttons = first_in.query("players == 2")
    yield "folds a deep heads-up button", buttons, buttons.folded
    strong = log[(log.raises == 0) & (log.to_call > 0) & (log.depth > 15) & log.starting_hand.isin(STRONG)]
    yield "limps AQ+ or TT+", strong, strong.limped


def _on_the_river(log: pd.DataFrame) -> Iterator[Cases]:
    called = log[(log.groupby(HAND).raises.transform("max") == log.raises + 1) & (log.showdown > 0)]
    called = called.query("reason == 'value'")
    yield "loses a called river value bet", called, called.won == 0
    thin = called.query("equity <= 0.7")
    yield "loses a called river value bet made at 70% or less", thin, thin.won == 0


def fault_counts(run: hl.Run) -> pd.DataFrame:
    """By fault and bot, `count` out of `chances`. The run needs `log="actions"`."""
    log = decisions(run)
    cases = [*_before_the_flop(log.query("street == 'preflop'")), *_on_the_river(log.query("street == 'river'"))]
    counts = {
        fault: taken.groupby(chances.bot, observed=False).agg(count="sum", chances="size")
        for fault, chances, taken in cases
    }
    return pd.concat(counts, names=["fault"])
