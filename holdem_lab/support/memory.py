"""How much memory is free for a result."""

from contextlib import suppress
from pathlib import Path

_ALWAYS_FITS = 100_000_000  # not worth the time that it takes to ask
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def shortage(needed: float, held: float = 0) -> str | None:
    """None if `needed` bytes fit, of which `held` are in memory already. Otherwise both sizes, in words."""
    if needed <= _ALWAYS_FITS or needed <= (free := free_bytes() + held):
        return None
    return f"about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB are free"


def free_bytes() -> int:
    """What the machine has available, or what a container's limit leaves of it."""
    import psutil

    free = psutil.virtual_memory().available
    for limit in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            free = min(free, int(Path(limit).read_text()) - psutil.Process().memory_info().rss)
    return max(free, 0)
