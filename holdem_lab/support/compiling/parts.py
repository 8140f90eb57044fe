"""Compiles a large function once, for every kernel that calls it.

Numba would compile it again for each. Here its machine code is a *part*, which is kept on disk and called by name. A
kernel's own cache holds a copy of each part that it needs, so it never depends on another file.
"""

import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from holdem_lab.support.compiling.cache import cache_folder
from holdem_lab.support.compiling.link_only import prepare_for

Types = tuple[types.Type, ...]

loaded: dict[str, "Part"] = {}  # by symbol


@dataclass(frozen=True)
class Part:
    symbol: str
    code: bytes
    returns: types.Type
    needs: tuple["Part", ...]

    def __call__(self) -> None:
        """Loads it. Numba calls this before it loads a cached kernel that has the part in its `reload_init`."""
        if self.symbol not in loaded:
            for part in self.needs:
                part()
            prepare_for(self.code)
            nothing = llvm.parse_assembly("").as_bitcode()
            cpu_target.target_context.codegen().unserialize_library((self.symbol, "object", (self.code, nothing)))
            loaded[self.symbol] = self


def call_as_a_part(function: Callable[..., Any], options: dict[str, Any], is_hot: bool) -> None:
    """Has compiled code call `function` in this way. The `options` must be `link_only`.

    Only if it `is_hot` are its loops unrolled and vectorised, which doubles the code for a loop over the seats.
    """

    @cache
    def part_for(arguments: Types) -> Part:
        return _found_or_made(function, arguments, partial(_compiled, numba.njit(**options)(function), is_hot))

    class Typing(AbstractTemplate):
        key = function

        def generic(self, given: Types, keywords: object) -> Any:
            arguments = tuple(map(types.unliteral, given))
            return part_for(arguments).returns(*arguments)

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        part, calls = part_for(signature.args), context.call_conv
        context.active_code_library._reload_init.add(part)
        kind = calls.get_function_type(part.returns, signature.args)
        callee = cgutils.get_or_insert_function(builder.module, kind, part.symbol)
        status, result = calls.call_function(builder, callee, part.returns, signature.args, values)
        with cgutils.if_unlikely(builder, status.is_error):
            calls.return_status_propagate(builder, status)
        return result


def _found_or_made(function: Callable[..., Any], arguments: Types, make: Callable[[Types, str], Part]) -> Part:
    folder, machine = cache_folder(function.__module__), cpu_target.target_context.codegen().magic_tuple()
    identity = function.__module__, folder and folder.name, arguments, machine, sys.version
    symbol = f"{function.__name__}_{hashlib.sha256(str(identity).encode()).hexdigest()[:16]}"
    if folder:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            part: Part = pickle.loads((folder / f"{symbol}.part").read_bytes())
            part()
            return part
    part = loaded[symbol] = make(arguments, symbol)
    if folder:
        _store(part, folder)
    return part


def _compiled(dispatcher: Any, is_hot: bool, arguments: Types, symbol: str) -> Part:
    dispatcher.compile(arguments)
    result = dispatcher.overloads[arguments]
    module = result.library._get_module_for_linking()
    for each in (*module.functions, *module.global_variables):
        if each.name == result.fndesc.mangled_name:
            each.name, each.linkage = symbol, "external"
        elif not each.is_declaration:
            # LLVM changes how an internal function is called, yet its loader lets it stand in for a later namesake.
            each.name, each.linkage = f"{each.name}_in_{symbol}", "internal"
    codegen = cpu_target.target_context.codegen()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3 if is_hot else 2)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = is_hot
    tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(codegen._tm, tuning)
    builder.getModulePassManager().run(module, builder)
    library = codegen.create_library(symbol)
    library.enable_object_caching()
    library._final_module.link_in(module)
    library._finalize_final_module()
    if library.has_dynamic_globals:
        raise TypeError(f"{dispatcher.__name__} uses a global array that is too large to be frozen into its code")
    return Part(
        symbol, library._get_compiled_object(), result.signature.return_type, tuple(result.library._reload_init)
    )


def _store(part: Part, folder: Path) -> None:
    """Other processes may be reading or writing the same."""
    with suppress(OSError):
        (draft := folder / uuid.uuid4().hex).write_bytes(pickle.dumps(part))
        draft.replace(folder / f"{part.symbol}.part")
