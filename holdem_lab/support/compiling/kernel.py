"""The decorators that compile a function with Numba. All compiled code in the package uses one of them."""

import gc
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from holdem_lab.support.compiling.cache import cache_folder, numba_config
from holdem_lab.support.compiling.link_only import if_known, link_only, load_lightly

Function = TypeVar("Function", bound=Callable[..., Any])

# One element of a structured array. Compiled code receives it by reference and writes `record["field"]`.
Record = Any
# A record in an array of one. Numba takes twenty times as long to pass a bare record in from Python.
One = Any

_OBJECTS_PER_COLLECTION = 100_000
# No reference counting: these functions allocate nothing, and counting would cost more than most of them do.
_OPTIONS: dict[str, Any] = {"error_model": "numpy"} | if_known(_nrt=False, no_cfunc_wrapper=True)


def kernel(function: Function) -> Function:
    """An entry point: compiled when Python first calls it, cached on disk, and run without the GIL."""
    load_lightly(entry_point := _entry_point(function, _OPTIONS))
    return entry_point


def allocating_kernel(function: Function) -> Function:
    """A `kernel` that may create arrays."""
    return _entry_point(function, _OPTIONS | if_known(_nrt=True))


def compiled(function: Function) -> Function:
    """Compiled as part of any kernel that calls it. Called from Python, it is the plain function."""
    return register_jitable(**_OPTIONS, **link_only(""))(function)


def inlined(function: Function) -> Function:
    """`compiled`, and always merged into its caller, so that vectors stay in registers."""
    return register_jitable(**_OPTIONS, **link_only("alwaysinline"))(function)


def hot_loop(function: Function) -> Function:
    """`compiled`, and never merged into its caller, so that it has every register and its own line in a profile."""
    return register_jitable(**_OPTIONS, **link_only("noinline"))(function)


def shared(function: Function) -> Function:
    """`compiled`, but only once: its machine code serves every kernel that calls it. It suits a large function."""
    return _part(function, is_hot=False)


def shared_loop(function: Function) -> Function:
    """`shared`, for a function that is or has a `hot_loop`."""
    return _part(function, is_hot=True)


def _part(function: Function, is_hot: bool) -> Function:
    if "pipeline_class" not in link_only(""):
        return hot_loop(function)
    from holdem_lab.support.compiling.parts import call_as_a_part  # it too leans on Numba's internals

    call_as_a_part(function, _OPTIONS | link_only(""), is_hot)
    return function


def _entry_point(function: Function, options: dict[str, Any]) -> Function:
    folder = cache_folder(function.__module__)
    users_folder = numba_config.CACHE_DIR
    numba_config.CACHE_DIR = str(folder or users_folder)
    try:
        return cast(Function, numba.njit(cache=folder is not None, nogil=True, **options)(function))
    finally:
        numba_config.CACHE_DIR = users_folder


class _CompileNotice(event.Listener):
    """Says once why the first call is slow."""

    given = False

    def on_start(self, started: event.Event) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if not self.given and module.startswith("holdem_lab."):
            self.given = True
            later = (
                "needed once for each kind of job"
                if cache_folder(module)
                else "no folder is writable to keep the result"
            )
            print(f"Compiling for this machine (under a minute; {later})...", file=sys.stderr, flush=True)

    def on_end(self, ended: event.Event) -> None:
        pass


class _RareCollections(event.Listener):
    """Numba makes millions of small objects, and searching them for garbage would take a tenth of a compilation."""

    depth, usual = 0, gc.get_threshold()

    def on_start(self, started: event.Event) -> None:
        if self.depth == 0:
            self.usual = gc.get_threshold()
            gc.set_threshold(self.usual[0] and max(self.usual[0], _OBJECTS_PER_COLLECTION))
        self.depth += 1

    def on_end(self, ended: event.Event) -> None:
        self.depth -= 1
        if self.depth == 0:
            gc.set_threshold(*self.usual)


event.register("numba:compile", _CompileNotice())
event.register("numba:compile", _RareCollections())
