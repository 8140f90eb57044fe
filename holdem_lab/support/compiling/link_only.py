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
# Numba's passes for closures, `with`, array expressions and the like, and the one that frees variables. A function
# that makes no arrays has no use for them.
_NEEDLESS_PASSES = {
    *("WithLifting", "InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables", "RewriteDynamicRaises"),
    *("FindLiterallyCalls", "LiteralUnroll", "LiteralPropagationSubPipelinePass", "InlineOverloads"),
    *("NopythonRewrites", "NoPythonSupportedFeatureValidation", "IRLegalization", "DumpParforDiagnostics"),
    "FixupArgs",  # it would undo `_Unprinted`
}


def if_known(**options: Any) -> dict[str, Any]:
    """Those of Numba's undocumented `options` that this release of it has."""
    try:
        from numba.core.cpu import CPUTargetOptions
    except ImportError:
        return {}
    return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}


def load_lightly(kernel: Any) -> None:
    """Before it loads cached code, Numba imports all that it could compile, scipy's algebra included. This does not."""
    if numba.version_info.short not in _TESTED_RELEASES:
        return
    with suppress(AttributeError):
        stored = kernel._cache
        load, guard, rebuild = stored._load_overload, stored._guard_against_spurious_io_errors, stored._impl.rebuild

        def load_overload(signature: Any, context: Any) -> Any:
            with guard():
                return load(signature, context)

        def prepared_and_rebuilt(context: Any, kept: Any) -> Any:
            (_, _, (code, _)), *_ = kept
            prepare_for(code)
            return rebuild(context, kept)

        stored.load_overload, stored._impl.rebuild = load_overload, prepared_and_rebuilt


def prepare_for(code: bytes) -> None:
    """Numba compiles its memory manager at every start. Only machine code that names it needs that."""
    if b"NRT_" in code:
        from numba.core.registry import cpu_target
        from numba.core.runtime import rtsys

        rtsys.initialize(cpu_target.target_context)


@cache
def link_only(inlining: Literal["", "alwaysinline", "noinline"]) -> dict[str, Any]:
    """Options for a function that only compiled code calls. `forceinline` is second best: it spreads to callees."""
    if numba.version_info.short in _TESTED_RELEASES:
        with suppress(ImportError):
            return {"pipeline_class": _pipeline(inlining)} | if_known(no_cpython_wrapper=True)
    return if_known(no_cpython_wrapper=True, forceinline=inlining == "alwaysinline")


class _Unprinted(tuple[Any, ...]):
    """Each pass writes out the arguments' types for a log, and a record's type runs to pages."""

    def __str__(self) -> str:
        return "..."


def _pipeline(inlining: str) -> type:
    from llvmlite import binding as llvm
    from numba.core.codegen import JITCodeLibrary
    from numba.core.compiler import Compiler

    class LinkOnlyLibrary(JITCodeLibrary):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            self.callees: list[Any] = []  # direct or not

        def add_linking_library(self, library: Any) -> None:
            # Linking takes only what is called so far, so each must come after all of its callers.
            added = [library, *getattr(library, "callees", ())]
            self.callees = [each for each in self.callees if each not in added] + added
            self._reload_init.update(library._reload_init)

        def _get_module_for_linking(self) -> Any:
            """Callees are joined in once, when an entry point asks, and not at every level of the calls."""
            module = JITCodeLibrary._get_module_for_linking(self).clone()
            for callee in self.callees:
                module.link_in(JITCodeLibrary._get_module_for_linking(callee), preserve=True)
            return module

        @property
        def codegen(self) -> Any:
            # With no machine code, there is nowhere to store the function's Python environment, nor any use for it.
            return SimpleNamespace(set_env=lambda name, environment: None)

        def _optimize_functions(self, module: Any) -> None:
            module.data_layout = self._codegen._data_layout
            function = next(each for each in module.functions if not each.is_declaration)
            if inlining:
                function.add_function_attribute(inlining)
            # Unless its jumps are threaded first, a loop over a `range` keeps a second counter, and is not vectorised.
            passes = llvm.create_new_function_pass_manager()
            passes.add_sroa_pass()
            passes.add_instruction_combine_pass()
            passes.add_jump_threading_pass()
            passes.run(function, self._codegen._pass_builder())

        def _optimize_final_module(self) -> None:
            pass

        def _finalize_final_module(self) -> None:
            self._finalized = True

    pipelines: list[Any] = []

    class LinkOnlyCompiler(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
            self.state.args, self.state.nargs = _Unprinted(self.state.args), len(self.state.args)
            return super().compile_extra(function)

        def define_pipelines(self) -> Any:
            if not pipelines:  # to make one takes as long as to compile a small function
                pipelines.extend(super().define_pipelines())
                pipelines[0].passes = [each for each in pipelines[0].passes if each[0].__name__ not in _NEEDLESS_PASSES]
                pipelines[0].finalize()
            return pipelines

    return LinkOnlyCompiler
