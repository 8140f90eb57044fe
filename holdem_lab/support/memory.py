"""How much memory is free for a result."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_ALWAYS_FITS = 100_000_000  # not worth the time that it takes to ask
_OWN_GROUPS, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# For each version of Linux's control groups: its line in _OWN_GROUPS, its folder, its limit, and what is in use.
_GROUP_VERSIONS = (("", "", "memory.max", "anon"), ("memory", "memory", "memory.limit_in_bytes", "total_rss"))


def shortage(needed: float, free: float | None = None) -> str | None:
    """None if `needed` bytes fit in `free`, which is by default what is free now. Otherwise both sizes, in words."""
    if needed <= _ALWAYS_FITS or needed <= (room := free_bytes() if free is None else free):
        return None
    return f"about {needed / 1e9:,.1f} GB of memory, and {room / 1e9:,.1f} GB are free"


def free_bytes() -> int:
    """What this process can still take."""
    return max(min([free_for_all_processes(), *_left_by_ulimit()]), 0)


def free_for_all_processes() -> int:
    """What the machine has available, or what the limit on a container or a batch job leaves of it."""
    import psutil

    return max(min([psutil.virtual_memory().available, *_left_by_control_groups()]), 0)


def _left_by_ulimit() -> Iterator[int]:
    import psutil

    if psutil.LINUX:  # macOS does not enforce these
        process = psutil.Process()
        used = process.memory_info()
        for kind, taken in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                yield limit - taken


def _left_by_control_groups() -> Iterator[int]:
    """A limit may be on the process's group or on any above it. Cached files give way, so they count as free."""
    for controller, folder, limit, in_use in _GROUP_VERSIONS:
        own = Path(_found(rf"^\d+:{controller}:/(.*)", _OWN_GROUPS))
        for group in (_GROUPS / folder / each for each in (own, *own.parents)):
            if most := _found(r"^(\d+)", group / limit):
                yield int(most) - int(_found(rf"^{in_use} (\d+)", group / "memory.stat") or 0)


def _found(pattern: str, file: Path) -> str:
    with suppress(OSError, ValueError):
        if match := re.search(pattern, file.read_text(), re.MULTILINE):
            return match[1]
    return ""
