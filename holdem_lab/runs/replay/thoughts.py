"""What a learned or solved bot thought of each choice. Logs do not hold that, so the tournament is played again."""

from holdem_lab.bots.reasons import LEARNED, REASONS, SOLVED
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.setup import Setup
from holdem_lab.game.betting import ACTIONS, CALL, action_of
from holdem_lab.game.menu import ALL_IN_ITEM, MENU_SIZE, is_offered
from holdem_lab.game.table import Table
from holdem_lab.histories.records import HandRecord
from holdem_lab.reading.features import scale_of
from holdem_lab.runs.recalling import with_logged_choices
from holdem_lab.runs.replay.states import choice_in
from holdem_lab.runs.replay.story import Thought, Thoughts
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError

_TELLING = REASONS[LEARNED], REASONS[SOLVED]


def thoughts_in(source: Source, records: list[HandRecord]) -> Thoughts:
    """None where the run cannot be played again, as when its Python bots are not at hand."""
    if not any(action.reason in _TELLING for record in records for action in record.actions):
        return {}
    try:
        setup = source.playable_setup()
    except InputError:
        return {}
    choices = {
        (record.tournament, record.hand, step): choice_in(action)
        for record in records
        for step, action in enumerate(record.actions)
    }
    with _Overheard(with_logged_choices(setup, choices), records[0].tournament) as table:
        table.play()
    return table.thoughts


class _Overheard(Tables):
    def __init__(self, setup: Setup, number: int) -> None:
        super().__init__(setup, range(number, number + 1))
        self.thoughts: Thoughts = {}

    def advance(self, first: int, stop: int, steps: int, thread: int = 0) -> int:
        before = self.states.copy()[0]
        status = super().advance(first, stop, 1)
        for action in self.rows().actions[before["written"]["actions"] :]:
            if action["reason"] in (LEARNED, SOLVED):
                thought = self._thought(before["spot"]["table"], action["reason"] == SOLVED)
                self.thoughts[int(action["hand"]), int(action["step"])] = thought
        return status

    def _thought(self, table: Table, is_solved: bool) -> Thought:
        thinking = self._scratch[0][0]["thinking"]
        menu, opinions, chances = thinking["menu"], thinking["net"]["opinions"], thinking["net"]["chances"]
        offered = [item for item in range(MENU_SIZE) if is_offered(menu, item) and (chances[item] or not is_solved)]
        best, choices = max(opinions[offered]), []
        mixes = is_solved or self.setup.seated[0][self.states[0]["bot"][table["to_act"]]]["net"]["temperature"] > 0
        for item in offered:
            action = ACTIONS[action_of(table, table["to_act"], menu[item])]
            name = action if menu[item] <= CALL else "all-in" if item == ALL_IN_ITEM else f"{action} {menu[item]:,}"
            chips = (opinions[item] - best) * scale_of(table)
            figure = f"{chances[item]:.0%}" if mixes else f"{chips:+z,.0f}"
            choices.append((name, figure, round(float(chances[item]), 3) if mixes else None))
        return Thought("its chances" if mixes else "chips against its best", tuple(choices))
