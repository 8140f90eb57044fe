"""Numba options that only save time, and lean on its internals. Each is left out where those may have changed.

Numba optimises every function together with all that it calls, and makes machine code of it, so a deep call tree is
compiled many times over. For functions that only other compiled code calls, the pipeline here leaves both jobs to the
entry point, which halves the first run's wait.
"""

from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from typing import Any, Literal

import numba

_TESTED_RELEASES = {(0, 66), (0, 67), (0, 68)}


def if_known(**options: Any) -> dict[str, Any]:
    """Those of Numba's undocumented `options` that this release of it has."""
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return {}
    return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}


@cache
def link_only(inlining: Literal["", "alwaysinline", "noinline"]) -> dict[str, Any]:
    """Options for a function that only compiled code calls. `forceinline` is second best: it spreads to callees."""
    if numba.version_info.short in _TESTED_RELEASES:
        with suppress(ImportError):
            return {"pipeline_class": _pipeline(inlining)} | if_known(no_cpython_wrapper=True)
    return if_known(no_cpython_wrapper=True, forceinline=inlining == "alwaysinline")


def _pipeline(inlining: str) -> type:
    from numba.core.codegen import JITCodeLibrary
    from numba.core.compiler import Compiler

    class LinkOnlyLibrary(JITCodeLibrary):
        @property
        def codegen(self) -> Any:
            # With no machine code, there is nowhere to store the function's Python environment, nor any use for it.
            return SimpleNamespace(set_env=lambda name, environment: None)

        def _optimize_functions(self, module: Any) -> None:
            module.data_layout = self._codegen._data_layout
            if inlining:
                next(each for each in module.functions if not each.is_declaration).add_function_attribute(inlining)

        def _optimize_final_module(self) -> None:
            pass

        def _finalize_final_module(self) -> None:
            self._finalized = True

    class LinkOnlyCompiler(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
            return super().compile_extra(function)

    return LinkOnlyCompiler
