"""The compiled loop over many tables that fork their decisions."""

from holdem_lab.engine.forks import BRANCH, REAL, explore
from holdem_lab.engine.machine import FINISHED, NEEDS_ANSWER, Game
from holdem_lab.engine.many.slips import READY, Slips, ask, close, take_answer
from holdem_lab.reading.ranges import forget_ranges
from holdem_lab.support.compiling.kernel import One, kernel


@kernel
def explore_tables(states: One, scratch: One, game: tuple, logs: tuple, forks: tuple, slips: tuple, steps: int) -> None:
    """Has `explore` take up to `steps` steps at each READY table. Those that need room or more steps stay READY."""
    (fork_array, forked, skills, deals), asked = forks, Slips(*slips)
    for table in range(len(states)):
        if asked.slips[table]["status"] == READY:
            fork = fork_array[table : table + 1]
            forget_ranges(scratch[REAL]["thinking"]["mind"])
            forget_ranges(scratch[BRANCH]["thinking"]["mind"])
            playing = BRANCH if fork[0]["is_open"] else REAL
            take_answer(states[table, playing], asked.slips[table])
            status = explore(states[table], scratch, game, logs, (fork, forked[table], skills, deals), steps)
            playing = BRANCH if fork[0]["is_open"] else REAL
            if status == NEEDS_ANSWER:
                ask(states[table, playing], scratch[playing]["thinking"], Game(*game), asked, table)
            elif status == FINISHED:
                close(asked, table)
