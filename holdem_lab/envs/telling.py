"""Tells the tournament of a lone, logged table: as its agent has seen it so far, or in full."""

import numpy as np

from holdem_lab.engine.many.slips import WAITING
from holdem_lab.engine.many.tables import Tables
from holdem_lab.game.betting import ACTIONS, CALL, action_of, to_call
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM
from holdem_lab.runs.live import hands_so_far
from holdem_lab.runs.replay.story import hand_lines, hand_title, seat_labels
from holdem_lab.runs.replay.text import line_text, name_width
from holdem_lab.runs.replay.tournament import Replay, departures, standings_lines


def as_text(tables: Tables, agent: int, first_hand: int) -> str:
    """Its hands from `first_hand` on, with no cards that it has not seen; then its actions on offer, or its place."""
    state, rows, account, slip = tables.states[0], tables.rows(), tables.accounts[0, agent], tables.desk.slips[0]
    seat, placed = int(account["seat"]), [row for row in rows.standings.view(np.recarray) if row.place]
    labels = seat_labels(dict(enumerate(tables.setup.bots[bot].name for bot in state["bot"][: tables.setup.seats])))
    blocks, width = [], name_width(labels.values())
    for record in hands_so_far(tables.states, rows, tables.setup.names, first_hand):
        if any(player.seat == seat for player in record.players):
            is_over = record.hand < state["hand"]
            lines = hand_lines(record, labels, viewer=seat) + departures(record, labels, placed if is_over else [])
            blocks.append("\n".join([hand_title(record), *(line_text(line, width) for line in lines)]))
    if not account["is_in"]:
        blocks += standings_lines([row for row in placed if row.seat == seat], labels)
    elif slip["status"] == WAITING and slip["bot"] == state["bot"][seat]:
        offered = (f"{item} {_words(tables, item)}" for item in np.flatnonzero(tables.desk.masks[0]).tolist())
        blocks.append(f"{labels[seat]} to act: {', '.join(offered)}")
    return "\n\n".join(blocks)


def as_replay(tables: Tables) -> Replay:
    """The bots play on without the agents, so that every place is known."""
    tables.play_out()
    rows, state = tables.rows(), tables.states[0]
    title = f"Tournament {state['tournament']} of seed {state['settings']['seed']}"
    return Replay(title, hands_so_far(tables.states, rows, tables.setup.names), list(rows.standings.view(np.recarray)))


def _words(tables: Tables, item: int) -> str:
    table, choice = tables.states[0]["spot"]["table"], tables.desk.slips[0]["menu"][item]
    action, owed = ACTIONS[action_of(table, table["to_act"], choice)], to_call(table, table["to_act"])
    if choice <= CALL:
        return f"{action} {owed:,}" if item == CALL_ITEM and owed else action
    return f"{'all-in' if item == ALL_IN_ITEM else action}{' to' * (action == 'raise')} {choice:,}"
