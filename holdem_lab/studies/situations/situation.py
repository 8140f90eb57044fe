"""`Situation`: a tournament stopped at one decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import pandas as pd

from holdem_lab.analysis.scores import with_unit
from holdem_lab.bots.guests.policy import refuse_to_copy
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.bots.python.choices import Choice
from holdem_lab.cards.deck import board_text
from holdem_lab.game.betting import to_call
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import STREETS
from holdem_lab.odds.push_fold.result import PushFoldIcm
from holdem_lab.odds.push_fold.solving import USUAL_EXPLOITABILITY, solve
from holdem_lab.studies.keeping.repeating import Given
from holdem_lab.studies.keeping.study import begin, study
from holdem_lab.studies.situations import layout
from holdem_lab.studies.situations.hidden_cards import ranges_held
from holdem_lab.studies.situations.push_fold import game_and_line
from holdem_lab.studies.situations.scene import Scene
from holdem_lab.studies.situations.strategy import strategy_frame
from holdem_lab.studies.situations.typed import typed_scene
from holdem_lab.studies.situations.values import Trial, checked_goal, offers_at, values_frame
from holdem_lab.support.errors import checked_seed, is_flat_list
from holdem_lab.support.files import PathLike
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import checked_jobs

Actions = str | Iterable[str | Choice | int]


class Situation:
    """A tournament stopped at one decision. `run.situation(...)` gives one that was played.

    - `stacks`: before posting, in the order of acting before the flop, so with the blinds last.
    - `big_blind`, `small_blind`, `ante`, `big_blind_ante`: this hand's. Those left out come from `rules`.
    - `actions`: so far, as in "fold, raise 800, call", or a list of choices. Amounts are totals for the street.
    - `board`: as far as the actions reach.
    - `rules`: the prizes still to be won, and how the blinds go on rising; or `reset_stacks`, for a hand of a match.

    >>> spot = Situation([5000, 3000, 1500, 500], big_blind=400, actions="fold, raise 800")
    >>> spot.position, spot.pot, spot.to_call
    ('SB', 1400, 600)
    """

    def __init__(
        self,
        stacks: Sequence[int],
        big_blind: int | None = None,
        *,
        small_blind: int | None = None,
        ante: int | None = None,
        big_blind_ante: bool | None = None,
        actions: Actions = "",
        board: str | Iterable[str] = "",
        rules: Rules | None = None,
    ) -> None:
        stakes = {"big_blind": big_blind, "small_blind": small_blind, "ante": ante, "big_blind_ante": big_blind_ante}
        actions = list(actions) if isinstance(actions, Iterator) else actions
        self._scene = typed_scene(stacks, stakes, actions, board, rules)
        general = dict(rules) if isinstance(rules, Mapping) else rules  # which may need this hand's ante to be whole
        self._arguments: dict[str, Any] = {
            "stacks": self.stacks,
            **stakes,
            "actions": _in_words(actions),
            "board": self.board,
            "rules": general,
        }

    @classmethod
    def _of(cls, scene: Scene) -> Self:
        situation = cls.__new__(cls)
        situation._scene = scene
        way_out = "it is a situation from a run, so type it out as Situation(stacks, ...)"
        situation._arguments = {"stacks": Given(f"{situation} {scene.cards}", [], way_out), "rules": scene.rules}
        return situation

    @property
    def stacks(self) -> tuple[int, ...]:
        """Before posting, in the order of acting before the flop. One that is unknown has a deep stand-in."""
        stage = self._scene.stage
        return tuple(stage.table["players"]["stack_before"][stage.order()].tolist())

    @property
    def position(self) -> str:
        """That of the player to act."""
        return self._scene.stage.position(self._scene.stage.seat)

    @property
    def street(self) -> str:
        """One of preflop, flop, turn and river."""
        return STREETS[self._scene.stage.table["street"]]

    @property
    def board(self) -> str:
        """The board so far."""
        return board_text(self._scene.stage.table["board_cards"].tolist())

    @property
    def pot(self) -> int:
        """All the chips put in so far, this street's bets included."""
        return int(self._scene.stage.table["pot"])

    @property
    def to_call(self) -> int:
        """What a call costs the player to act."""
        return int(to_call(self._scene.stage.table, self._scene.stage.seat))

    @property
    def cards(self) -> str | None:
        """What the player to act held, if a run knows."""
        return self._scene.cards

    @property
    def rules(self) -> Rules:
        """Those by which the tournament goes on."""
        return self._scene.rules

    def to_frame(self) -> pd.DataFrame:
        """The table that it prints as: a row for each of `stacks`. If any is unknown, `stack_known` says which."""
        return layout.players_frame(self._scene)

    @study
    def strategy(
        self, bot: Bot | None = None, *, repeats: int | None = None, seed: int = 0, out: PathLike | None = None
    ) -> pd.DataFrame:
        """By starting hand: the shares of fold, call (or check) and raise (or bet), and the mean `amount` of a raise.

        The bot, by default a run's own, is asked `repeats` times with each holding: 32, or 8 if it is in Python.
        `attrs["overall"]` has the shares over all holdings. `out` is a folder to store it in, for `load`.
        """
        player = self._scene.player(bot)
        begin("situation", out, bot=player, **self._arguments, repeats=repeats, seed=checked_seed(seed))
        _tell(self._scene.stack_notes())
        return self._labelled(strategy_frame(self._scene, player, repeats, seed), player)

    @study
    def values(
        self,
        bot: Bot | None = None,
        cards: str | None = None,
        *,
        field: Bot | Bots | None = None,
        ranges: Mapping[Any, str] | str | None = None,
        choices: Actions | None = None,
        deals: int | None = None,
        precision: float | None = None,
        seed: int = 0,
        out: PathLike | None = None,
        jobs: int | None = None,
        progress: bool = True,
    ) -> pd.DataFrame:
        """A row for the bot's own choice, then for each other: action, amount, chips, prize, difference, se, low, high.

        `chips` is the change in the stack by the end of the hand, and `prize` the final share of the prizes, with luck
        taken out. `difference` is the gain in prize over the own choice on the same cards, and the interval is its.
        In a match `prize` gives way to `bb_per_100`, the big blinds won in 100 such hands.

        - `bot`, `cards`: the player to act, and a hand or a range. A run's own by default.
        - `field`: the other players in the order of `stacks`, or one bot for all. A run's own, or the five in turn.
        - `ranges`: by position or index in `stacks`. Others hold what their bots would, given their actions.
        - `choices`: written like `actions`. By default fold, call, a few sizes and all-in.
        - `deals`, `precision`: play that many, or until every 95% interval reaches at most that far each way (by
          default 0.003, or 10 bb/100). Given both, `deals` is the limit.
        - `out`: a folder for the work and its result, which `load` opens. The same call resumes it, or plays on.

        `attrs` holds the number of `deals`, the shares of the `own_choice`, and any `notes`.
        """
        scene, stage, jobs = self._scene, self._scene.stage, checked_jobs(jobs)
        setup = scene.setup({stage.seat: scene.player(bot), **scene.field(field)}, seed)
        refuse_to_copy(setup.bots)
        choices = list(choices) if isinstance(choices, Iterator) else choices
        offers, goal = offers_at(stage, choices), checked_goal(setup, deals, precision)
        held, notes = ranges_held(scene, setup, cards, ranges)
        bots = {"bot": setup.bots[stage.seat], "field": [setup.bots[seat] for seat in scene.opponents()]}
        if isinstance(ranges, Mapping):  # a file's keys are text
            places = [stage.position(seat) for seat in stage.order()]
            ranges = {key if isinstance(key, str) else places[int(key)]: each for key, each in ranges.items()}
        asked = {
            "cards": cards,
            "ranges": ranges,
            "choices": _in_words(choices),
            "deals": goal.most,
            "precision": goal.precision,
        }
        begin("situation", out, **bots, **self._arguments, **asked, seed=setup.seed)
        trial = Trial(setup, stage.states, stage.history, held, [offer.choice for offer in offers])
        frame = values_frame(trial, offers, goal, jobs, progress)
        stand_ins = scene.stack_notes() + (scene.stand_ins() if field is None else [])
        frame.attrs["notes"] = [*stand_ins, *notes, *frame.attrs["notes"]]
        _tell(frame.attrs["notes"])
        return with_unit(self._labelled(frame, setup.bots[stage.seat]), setup.score)

    def equilibrium(
        self,
        *,
        exploitability: float = USUAL_EXPLOITABILITY,
        seed: int = 0,
        jobs: int | None = None,
        progress: bool = True,
    ) -> PushFoldIcm:
        """`push_fold_icm` for this table, before the flop and while everyone has folded or moved all-in.

        It prints and draws this decision, and its `hands()` has each starting hand's share and gain here.
        """
        _tell(self._scene.stack_notes())
        game, line = game_and_line(self._scene)
        solved = replace(solve(game, exploitability, seed, jobs, progress), decision=game.label(line))
        if solved.hands().attrs["rare"]:
            notify("This decision comes up too rarely in the equilibrium to estimate its range; try values() instead")
        return solved._in_bb_per_100() if self.rules.reset_stacks else solved

    def _labelled(self, frame: pd.DataFrame, bot: Policy) -> pd.DataFrame:
        frame.attrs = {"situation": str(self), "bot": bot.name, **frame.attrs}
        return frame

    def __repr__(self) -> str:
        return layout.as_text(self._scene)

    def _repr_html_(self) -> str:
        return layout.as_html(self._scene)


def _in_words(actions: Any) -> Any:
    """As an experiment file can hold them."""
    if isinstance(actions, Choice):
        return actions.amount or actions.action
    return list(map(_in_words, actions)) if is_flat_list(actions) else actions


def _tell(notes: list[str]) -> None:
    for note in notes:
        notify(note)
