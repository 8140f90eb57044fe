"""From a situation to the push/fold game that it belongs to, and back."""

import numpy as np

from holdem_lab.game.betting import at_stake
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import PREFLOP, STREETS
from holdem_lab.odds.push_fold.game import PushFoldGame, checked_game, player_of
from holdem_lab.odds.push_fold.in_chips import MAX_DEPTH
from holdem_lab.studies.situations.scene import Scene
from holdem_lab.studies.situations.stage import Stage
from holdem_lab.studies.situations.typed import typed_scene
from holdem_lab.support.errors import InputError
from holdem_lab.support.notices import notify

_BIG_BLIND = 100_000  # in chips: ten of the deepest stacks still fit at a table
_OTHERWISE = "use values() here"


def game_and_line(scene: Scene) -> tuple[PushFoldGame, int]:
    """An error says why if the situation does not fit."""
    stage, table, order = scene.stage, scene.stage.table, scene.stage.order()
    if table["street"] != PREFLOP:
        raise InputError(
            f"equilibrium: push/fold ends before the flop, and this is the {STREETS[table['street']]}; {_OTHERWISE}"
        )
    big_blind, at_first = int(table["big_blind"]), stage.earlier[0][0]["spot"]["table"] if stage.earlier else table
    players = at_first["players"][order]
    if (deepest := players["stack_before"].max() / big_blind) > MAX_DEPTH:
        raise InputError(f"equilibrium: a stack of {deepest:,.0f} big blinds is over {MAX_DEPTH:,}; {_OTHERWISE}")
    ante, small_blind = table["ante"] / big_blind, table["small_blind"] / big_blind
    is_dead = bool(table["dead_antes"] and ante)
    payouts = scene.rules.payouts[: len(order)]  # in a played hand, the lower places may have been taken
    game = checked_game(players["stack_before"] / big_blind, payouts, ante, is_dead, small_blind)
    if not np.allclose((players["stack_before"] - players["stack"]) / big_blind, game.antes + game.blinds):
        raise InputError(f"equilibrium: the forced bets are not two blinds and the usual antes; {_OTHERWISE}")
    _check_actions(stage)
    player = order.index(stage.seat)
    line = sum(1 << each for each in range(player + 1) if table["players"][order[each]]["live"])
    if table["players"][stage.seat]["decisions"] or line not in game.decisions:
        raise InputError(
            f"equilibrium: in push/fold the {stage.position(stage.seat)} has no decision now; {_OTHERWISE}"
        )
    return game, line


def _check_actions(stage: Stage) -> None:
    for action, states in zip(stage.actions, stage.earlier, strict=True):
        before, who = states[0]["spot"]["table"], stage.position(action.seat)
        if action.action == "fold" or action.amount >= at_stake(before, action.seat):
            continue
        if action.action != "call" or not before["raises"]:
            deed = "limped" if action.action == "call" else f"raised to {action.amount:,}"
            raise InputError(
                f"equilibrium: in push/fold players fold or move all-in, but the {who} {deed}; {_OTHERWISE}"
            )
        notify(f"The {who} called with chips behind; the equilibrium takes that as all-in")


def scene_of(game: PushFoldGame, line: int) -> Scene:
    """A player's seat is their place in the stacks."""

    def chips(big_blinds: float) -> int:
        return round(big_blinds * _BIG_BLIND)

    turns = [1 << player | line & (1 << player) - 1 for player in range(player_of(line))]
    actions = [
        "all-in" if line >> player & 1 else "fold" for player, turn in enumerate(turns) if turn in game.decisions
    ]
    stakes = {"big_blind": _BIG_BLIND, "small_blind": chips(game.small_blind), "ante": chips(game.ante)}
    stacks = [max(chips(stack), 1) for stack in game.stacks]
    return typed_scene(
        stacks, stakes | {"big_blind_ante": game.big_blind_ante}, actions, "", Rules(payouts=game.payouts)
    )
