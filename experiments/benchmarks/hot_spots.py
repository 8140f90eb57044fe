"""Where a six-seat tournament's time goes, and what the machine code there is made of.

It needs Linux on x86-64, with `perf` and `objdump`.
"""

import os
import pickle
import re
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from numba.core.registry import cpu_target

from experiments.benchmarks.timing import Measure, play
from holdem_lab.engine.loop import advance
from holdem_lab.support.compiling import parts
from holdem_lab.support.compiling.cache import cache_folder

_TOURNAMENTS = 8_000
_PARTS = {
    "Dealing boards": ["deal_boards"],
    "Evaluating rollouts": ["_pot_shares"],
    "Dealing opponents' holdings": ["_deal_holdings_together", "_deal_holdings_in_turn", "mark_used"],
    "Turning weights into a bag to draw from": ["fill_bag"],
    "Scoring holdings on the board": ["_evaluate_rank_pairs", "_order_rank_pairs", "_lay_suit_over"],
    "Narrowing ranges": ["_narrow"],
}
_FUNCTION = re.compile(r"^([0-9a-f]+) <(\w+)>:\n(.*?)(?=\n\n|\Z)", re.MULTILINE | re.DOTALL)


class _Function(NamedTuple):
    symbol: str
    base: int  # where its object code was loaded
    start: int
    instructions: list[str]

    @property
    def span(self) -> range:
        return range(self.start, int(self.instructions[-1].partition(":")[0], 16) + 1)

    def is_one_of(self, names: list[str]) -> bool:
        """By Numba's symbol for a function, or by ours for a part."""
        return any(f"{len(name)}{name}B" in self.symbol or self.symbol.rpartition("_")[0] == name for name in names)


def _disassembled(code: bytes, entry: str, scratch: Path) -> tuple[list[_Function], int]:
    """The functions of some loaded object code that has that `entry`; and how many calls in them count references."""
    (path := scratch / "engine.o").write_bytes(code)
    listing = subprocess.check_output(["objdump", "--disassemble", "--no-show-raw-insn", path], text=True)
    found = {name: (int(start, 16), body.splitlines()) for start, name, body in _FUNCTION.findall(listing)}
    base = cpu_target.target_context.codegen()._engine.get_function_address(entry) - found[entry][0]
    links = subprocess.check_output(["objdump", "--disassemble", "--reloc", path], text=True)
    inner = [body for _, name, body in _FUNCTION.findall(links) if name == entry or name.startswith("_ZN10holdem_lab")]
    functions = [_Function(name, base, *rest) for name, rest in found.items()]
    return functions, sum(len(re.findall("NRT_(?:incref|decref)", body)) for body in inner)


def _engine() -> dict[str, bytes]:
    """The object code of the loop, from its cache, and of its parts, each by its entry."""
    kernel: Any = advance
    entry = next(iter(kernel.overloads.values())).fndesc.mangled_name
    cached = (
        pickle.loads(path.read_bytes()) for path in Path(str(cache_folder(advance.__module__))).rglob("loop.*.nbc")
    )
    loop = next(code for (_, _, (code, _)), function, *_ in cached if function.mangled_name == entry)
    return {entry: loop} | {symbol: part.code for symbol, part in parts.loaded.items()}


def _sampled_addresses(scratch: Path) -> Counter[int]:
    samples = scratch / "perf.data"
    with subprocess.Popen(["perf", "record", "-q", "-e", "cpu-clock", "-o", samples, "-p", str(os.getpid())]) as perf:
        time.sleep(1)  # while it attaches
        play(_TOURNAMENTS)
        perf.terminate()
    return Counter(
        int(word, 16) for word in subprocess.check_output(["perf", "script", "-F", "ip", "-i", samples]).split()
    )


def measures() -> Iterator[Measure]:
    if missing := [tool for tool in ("perf", "objdump") if not shutil.which(tool)]:
        raise SystemExit(f"hot_spots needs {' and '.join(missing)}")
    play(1)
    with TemporaryDirectory() as scratch:
        objects = [_disassembled(code, entry, Path(scratch)) for entry, code in _engine().items()]
        addresses = _sampled_addresses(Path(scratch))
    functions, counting = [each for found, _ in objects for each in found], sum(count for _, count in objects)

    def share(chosen: list[_Function]) -> float:
        return 100 * sum(addresses[each.base + offset] for each in chosen for offset in each.span) / addresses.total()

    rest = share(functions)
    for part, names in _PARTS.items():
        own = [each for each in functions if each.is_one_of(names)]
        vector = [bool(re.search("%[xyz]mm", line)) for each in own for line in each.instructions]
        yield Measure(part, share(own), f"% of the time; {sum(vector) / len(vector):.0%} vector instructions")
        rest -= share(own)
    yield Measure("Decisions, rules and the shuffle", rest, "% of the time")
    yield Measure("Outside the engine: Python, frames, the C library", 100 - share(functions), "% of the time")
    yield Measure("Calls in the engine that count references", counting, "", "0")
