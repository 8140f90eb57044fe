"""A Numba pipeline for functions that only other compiled code calls.

Numba optimises every function together with all that it calls, and makes machine code of it, so a deep call tree is
compiled many times over. This pipeline leaves both jobs to the entry point, which halves the first run's wait. It
leans on Numba's internals, so releases that it was not tested with get the standard pipeline.
"""

from types import SimpleNamespace
from typing import Any, Literal

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_TESTED_RELEASES = {(0, 66), (0, 67), (0, 68)}


class _LinkOnlyLibrary(JITCodeLibrary):
    inlining = ""

    @property
    def codegen(self) -> Any:
        # With no machine code, there is nowhere to store the function's Python environment, nor any use for it.
        return SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        if self.inlining:
            next(each for each in module.functions if not each.is_declaration).add_function_attribute(self.inlining)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def link_only(inlining: Literal["", "alwaysinline", "noinline"]) -> dict[str, Any]:
    """Numba options for such a function. Numba's own `forceinline` would spread to everything that it calls."""
    if numba.version_info.short not in _TESTED_RELEASES:
        return {"no_cpython_wrapper": True, "forceinline": inlining == "alwaysinline"}

    class LinkOnlyCompiler(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.inlining = inlining
            return super().compile_extra(function)

    return {"no_cpython_wrapper": True, "pipeline_class": LinkOnlyCompiler}
