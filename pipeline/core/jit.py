"""Compiling and caching kernels, the functions that Numba turns into machine code.

Keep a kernel's helpers and constants in its own file, or beside it in a folder named `kernels`,
because the cache notices no other change. Kernels check no bounds, so only their wrapper modules
may call them.
"""

import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from pipeline.core.fingerprint import digest
from pipeline.core.kernel_cache import CacheFile, cache_root
from pipeline.core.notices import notices

F = TypeVar("F", bound=Callable[..., Any])

i64: Callable[[int], int] = cast(Any, np.int64)
u64: Any = np.uint64
"""Numba turns a mix of uint64 and int64 into float64, so bit sets stay unsigned throughout."""

lowest_bit: Callable[[Any], Any] = trailing_zeros


def _count_bits(typing_context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, words: builder.ctpop(words[0])


count_bits: Callable[[Any], Any] = intrinsic(_count_bits)

# Kernels allocate nothing, so they need no reference counts (`_nrt`). They release the GIL so
# that a worker can notice, even in a long search, that its parent has died.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile an entry point on first use, unless the cache has it."""
    return _jit(function, pipeline_class=_KernelCompiler)


def helper(function: F) -> F:
    """Compile a function that only kernels call."""
    return _jit(function, **_HELPER_OPTIONS)


def inlined(function: F) -> F:
    """Compile a helper into its callers, for inner loops where a call would cost too much."""
    return _jit(function, forceinline=True, **_HELPER_OPTIONS)


def _jit(function: F, **options: Any) -> F:
    _source_digest_at_import(_source_of(function))
    return cast(F, numba.njit(**_OPTIONS, **options)(function))


def _source_of(function: Callable[..., Any]) -> Path:
    """The file or folder that holds a kernel and all its helpers."""
    file = Path(inspect.getfile(function))
    return file.parent if file.parent.name == "kernels" else file


def _source_digest(source: Path) -> str | None:
    """A digest of the kernels' source and of this file, or None if they cannot be read."""
    files = sorted(source.glob("*.py")) if source.is_dir() else [source]
    try:
        texts = [file.read_bytes() for file in (*files, Path(__file__))]
    except OSError:
        return None
    return hashlib.sha256(b"\0".join(texts)).hexdigest()


_source_digest_at_import = cache(_source_digest)


class _KernelCompiler:
    """Stands in for Numba's compiler, which takes half a second to set up, until it is needed."""

    def __init__(self, typing: Any, target: Any, library: Any, types: Any, *others: Any) -> None:
        self._target, self._types = target, types
        self._compiler = partial(Compiler, typing, target, library, types, *others)

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """Numba calls this for each new combination of argument types."""
        file = self._cache_file(function)
        if file and (loaded := self._load(file)):
            return loaded
        notices.info("compiling the kernels; this takes some seconds on a first run")
        if not file:
            return self._compiler().compile_extra(function)
        with file.locked():
            if loaded := self._load(file):  # Another process has compiled it meanwhile.
                return loaded
            compiled = self._compiler().compile_extra(function)
            if not compiled.library.has_dynamic_globals:  # Those are addresses in this process.
                file.write(serialize.dumps(compiled._reduce()))
            return compiled

    def _cache_file(self, function: Callable[..., Any]) -> CacheFile | None:
        """There is none if the source has changed since its import, as it may in a checkout."""
        root, source = cache_root(), _source_digest(_source_of(function))
        if not root or not source or source != _source_digest_at_import(_source_of(function)):
            return None
        versions = [sys.version, numba.__version__, llvmlite.__version__, np.__version__]
        processor = self._target.codegen().magic_tuple()
        settings = {
            name: value
            for name, value in os.environ.items()
            if name.startswith("NUMBA_") and name != "NUMBA_CACHE_DIR"
        }
        signature = [function.__module__, function.__qualname__, *map(str, self._types)]
        return CacheFile(
            root,
            version=digest([source, versions, processor, settings])[:24],
            name=f"{function.__name__}-{digest(signature)[:16]}",
        )

    def _load(self, file: CacheFile) -> Any:
        saved = file.read()
        if saved is None:
            return None
        loaded = CompileResult._rebuild(self._target, *pickle.loads(saved))
        self._target.insert_user_function(loaded.entry_point, loaded.fndesc, [loaded.library])
        return loaded


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A helper's LLVM code, which is optimised and made machine code only as part of a kernel."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        target = self.state.targetctx
        self.state.library = _HelperLibrary(target.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        compiled = super().compile_extra(function)
        # Numba looks a helper up by its entry point, which must be a built-in function of its own.
        # A helper has no machine code to enter, so any new built-in method serves as the key.
        key = [compiled.fndesc].index
        target.insert_user_function(key, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=key)


_HELPER_OPTIONS = {"pipeline_class": _HelperCompiler, "no_cpython_wrapper": True}
