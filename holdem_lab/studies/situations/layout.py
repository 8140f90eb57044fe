"""Lays a situation out as a table of its players, for a terminal or a notebook."""

from html import escape

import pandas as pd

from holdem_lab.bots.python.history import Action
from holdem_lab.cards.deck import board_text
from holdem_lab.game.betting import max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import STREETS
from holdem_lab.runs.command_line import rule_text
from holdem_lab.runs.replay.story import ACTION_WORDS
from holdem_lab.runs.replay.text import spaced
from holdem_lab.studies.situations.scene import Scene
from holdem_lab.support.display import aligned
from holdem_lab.support.text import NO_TYPESETTING, one_line


def players_frame(scene: Scene) -> pd.DataFrame:
    stage, rows = scene.stage, []
    streets, actions = STREETS[: stage.table["street"] + 1], stage.actions
    for seat in stage.order():
        player = stage.table["players"][seat]
        row: dict[str, object] = {"position": stage.position(seat)}
        row |= {"player": stage.history.names[seat]} if scene.origin else {}
        row |= {"stack": int(player["stack_before"]), "bet": int(player["bet"]), "behind": int(player["stack"])}
        row |= {"stack_known": seat not in scene.unknown_stacks} if scene.unknown_stacks else {}
        for street in streets:
            row[street] = ", ".join(_told(each) for each in actions if (each.seat, each.street) == (seat, street))
        status = "folded" if not player["live"] else "" if player["stack"] else "all-in"
        rows.append(row | {"status": "to act" if seat == stage.seat else status})
    return pd.DataFrame(rows)


def _cells(scene: Scene) -> pd.DataFrame:
    """`players_frame` as text."""
    frame = players_frame(scene)
    cells = frame.map(lambda value: one_line(value) if isinstance(value, str) else f"{value:,}")
    if scene.unknown_stacks:
        cells.loc[~frame["stack_known"], ["stack", "behind"]] = "unknown"
    return cells.drop(columns="stack_known", errors="ignore")


def _told(action: Action) -> str:
    return ACTION_WORDS[action.action].format(call=f"{action.to_call:,}", to=f"{action.amount:,}")


def heading(scene: Scene) -> str:
    table, payouts = scene.stage.table, scene.rules.payouts
    stakes = f"blinds {table['small_blind']:,}/{table['big_blind']:,}"
    stakes += f", {'big-blind ' * scene.rules.big_blind_ante}ante {table['ante']:,}" if table["ante"] else ""
    prizes = f"prizes {' / '.join(map(rule_text, payouts))}" if len(payouts) > 1 else "the winner takes all"
    text = "; ".join(filter(None, [scene.origin, stakes, "a match" if scene.rules.reset_stacks else prizes]))
    return text[0].upper() + text[1:]


def question(scene: Scene) -> str:
    table, seat = scene.stage.table, scene.stage.seat
    street = " ".join([STREETS[table["street"]].capitalize(), *spaced(board_text(table["board_cards"].tolist()))])
    holding = f" with {' '.join(spaced(scene.cards))}" if scene.cards else ""
    options = f"fold or call {owed:,}" if (owed := to_call(table, seat)) else "check"
    if may_raise(table, seat):
        least, most = min_raise_to(table, seat), max_raise_to(table, seat)
        sizes = f"{least:,}" + (" or more" if seat in scene.unknown_stacks else f"-{most:,}" * bool(most > least))
        options = f"{options.replace(' or', ',')} or {'raise to' if table['top_bet'] else 'bet'} {sizes}"
    return f"{street}, pot {table['pot']:,}. {one_line(scene.label(seat))}{holding} may {options}."


def as_text(scene: Scene) -> str:
    columns = (([str(name), *values], name in ("stack", "bet", "behind")) for name, values in _cells(scene).items())
    rows = (f"  {line}".rstrip() for line in aligned(columns))
    return "\n".join([heading(scene), *rows, question(scene)])


def as_html(scene: Scene) -> str:
    table = _cells(scene).to_html(index=False, border=0)
    return (
        f'<div class="{NO_TYPESETTING}"><p>{escape(heading(scene))}</p>{table}'
        f"<p><b>{escape(question(scene))}</b></p></div>"
    )
