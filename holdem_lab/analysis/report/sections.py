"""What a report says about each of a run's frames."""

import pandas as pd

from holdem_lab.analysis.columns import most_seen
from holdem_lab.analysis.plots import chips, play, results
from holdem_lab.analysis.plots.frames import MOST_BOTS
from holdem_lab.analysis.plots.match import match as draw_curve
from holdem_lab.analysis.plots.match import winnings as draw_winnings
from holdem_lab.analysis.report.blocks import Section, cells, counts, picture, table
from holdem_lab.analysis.styles import STATISTICS

_MOST_LISTED = 100  # as many bots as a simulation can have
_GRID_HEIGHT = 4.7


def who_wins(plain: pd.DataFrame, adjusted: pd.DataFrame | None, prizes: pd.DataFrame, places: pd.DataFrame) -> Section:
    best_first = prizes.sort_values("prize", ascending=False, kind="stable")
    columns = {"Entries": counts(best_first["entries"]), "Wins": cells(plain, "win_rate", "z.1%")}
    text = "The return is on a buy-in of one seat's share of the prizes, with no rake."
    if adjusted is not None:
        columns["Wins, luck out"] = cells(adjusted, "win_rate", "z.1%")
        text += " Card luck is taken out of the prize share and the return."
    columns |= {"Prize share": cells(prizes, "prize", "z.1%"), "Return": cells(prizes, "roi", "+z.1%")}
    pictures = [
        picture(results.win_rates, plain.loc[best_first.index], _rows_height(plain, 0.3), adjusted=adjusted),
        picture(results.prizes, best_first, _rows_height(plain, 0.3)),
        picture(results.places, places, _chart_height(places)),
    ]
    return Section("Standings", text, [table("Best share of the prizes first", columns)], pictures)


def winnings(
    won: pd.DataFrame, plain: pd.DataFrame | None, positions: pd.DataFrame | None, curve: pd.DataFrame
) -> Section:
    """Of a match. There are `plain` results if luck has been taken out of the others."""
    best_first = won.sort_values("bb_per_100", ascending=False, kind="stable")
    columns = {"Hands": counts(best_first["hands"]), "bb/100": cells(won, "bb_per_100", "+z,.1f")}
    columns["mbb/hand"] = cells(won, "mbb_per_hand", "+z,.0f")
    text = "Big blinds won for each 100 hands, and thousandths of one for each hand."
    if plain is not None:
        columns["bb/100, luck left in"] = cells(plain, "bb_per_100", "+z,.1f")
        text += " Luck is taken out, unless it says otherwise."
    pictures = [
        picture(draw_winnings, best_first, _rows_height(won, 0.3)),
        picture(draw_curve, curve, _chart_height(won)),
    ]
    pictures += [] if positions is None else [picture(draw_winnings, positions, _chart_height(won))]
    return Section("Winnings", text, [table("The biggest winner first", columns)], pictures)


def styles(details: pd.DataFrame, hands: pd.Series | None) -> Section:
    """With each player's `hands`, the table gives them and puts the most first."""
    listed, caption = _listed(details, "chances", "Over all hands")
    columns = {
        name: cells(listed.xs(name, level="statistic"), "value", ".2f" if name == "af" else "z.1%")
        for name in STATISTICS
    }
    if hands is not None:
        most_first = hands[hands.index.isin(listed.index.unique("bot"))].sort_values(ascending=False, kind="stable")
        columns = {"hands": counts(most_first)} | columns
    meanings = "; ".join(f"{name}: {meaning}" for name, meaning in play.MEANINGS.items())
    pictures = [picture(play.style_map, details, _chart_height(details), y=y) for y in ("af", "pfr")]
    return Section(
        "Styles",
        f"{meanings}. A dash means no chances, or no fair sample of the cards.",
        [table(caption, columns)],
        pictures,
    )


def chips_won(splits: list[pd.DataFrame], flow: pd.DataFrame, meeting: str) -> Section:
    pictures = [picture(chips.chips_won, frame, _chart_height(frame)) for frame in splits]
    text = "Gains are net of blinds and antes."
    if any("street" in frame.index.names for frame in splits):
        text += " The street reached is the one on which the bot folded or was folded to, or else the showdown."
    if len(flow):
        pictures.append(picture(chips.chip_flow, flow, _rows_height(flow, 0.3) + 0.5))
        text += f" Chips taken from another are net, for each {meeting} in which both played."
        text += " They are added up across stakes, so the largest games count most." * (meeting == "hand")
    return Section("Chips", text, pictures=pictures)


def played_hands(frame: pd.DataFrame) -> Section:
    if frame.empty:
        return Section("Starting hands", "No decision before the flop was made with known cards.")
    listed, text = _listed(frame, "hands", "Calls and raises before the flop, where the cards are known", MOST_BOTS)
    bots = listed.index.get_level_values("bot").unique()
    pictures = [picture(play.played_hands, listed, _GRID_HEIGHT, bot=bot) for bot in bots]
    return Section(
        "Starting hands",
        f"{text}. Suited hands are above the diagonal, and hatched ones never came up.",
        pictures=pictures,
    )


def bluffs(frame: pd.DataFrame) -> Section:
    if frame.empty:
        return Section("Bluffs", "No bet after the flop was made with known cards.")
    listed, caption = _listed(frame, "bets", "Bets and raises after the flop")
    columns = {
        "Bets": counts(listed["bets"]),
        "Worked": cells(listed, "worked", "z.1%"),
        "Earned": cells(listed, "earned", "+z.2f"),
    }
    text = (
        "A made hand is of a better class than the board alone makes, a semi-bluff has only a draw, and a bluff has "
        "neither. A bet works when everyone folds to it. It earns the big blinds gained from then to the end of the "
        "hand; giving up earns 0."
    )
    pictures = [
        picture(play.bluffs, frame, _rows_height(frame, 0.45), measure=measure) for measure in ("worked", "earned")
    ]
    return Section("Bluffs", text, [table(caption, columns)], pictures)


def _listed(frame: pd.DataFrame, weight: str, caption: str, limit: int = _MOST_LISTED) -> tuple[pd.DataFrame, str]:
    if (everyone := _bot_count(frame)) > limit:
        caption += f" (the {limit} most seen of {everyone:,} players)"
    return most_seen(frame, weight, limit), caption


def _rows_height(frame: pd.DataFrame, row: float) -> float:
    """In inches, for a row for each bot."""
    return max(3.4, 1.6 + row * min(_bot_count(frame), MOST_BOTS))


def _chart_height(frame: pd.DataFrame) -> float:
    """In inches, with room beneath for a legend of the bots."""
    return 3.3 + 0.1 * min(_bot_count(frame), MOST_BOTS)


def _bot_count(frame: pd.DataFrame) -> int:
    return int(frame.index.get_level_values("bot").nunique())
