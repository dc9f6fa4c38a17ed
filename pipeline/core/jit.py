"""Compiling and caching kernels, the functions that Numba turns into machine code.

Keep a kernel's helpers and constants in its own file, or beside it in a folder named `kernels`,
because the cache notices no other change. Kernels check no bounds, so only their wrapper modules
may call them.
"""

import inspect
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from pipeline.core.fingerprint import digest

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)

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


@cache
def _fingerprint(folder: Path) -> str:
    sources = sorted(folder.glob("*.py")) if folder.name == "kernels" else []
    return digest([source.read_text(encoding="utf-8") for source in sources])


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a failure to read or write it only costs a compilation."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        folder = Path(inspect.getfile(self._py_func)).parent
        return *super()._index_key(signature, codegen), _fingerprint(folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Numba's own method first loads all that it can compile, which takes half a second.
            return self._load_overload(signature, context)
        except MemoryError:
            raise
        except Exception as error:  # noqa: BLE001 (a damaged pickle may raise anything)
            log.debug("a cached kernel is damaged (%r); compiling it again", error)
        try:
            self.flush()  # Saving reads the index first, and that may be the damaged file.
        except OSError:
            self.disable()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def kernel(function: F) -> F:
    """Compile an entry point on first use, and cache it if a writable folder exists."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # Numba raises this if no cache folder is writable.
        compiled._cache = _Cache(function)  # `cache=True` would set Numba's own class here.
    return cast(F, compiled)


def helper(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """Compile a helper into its callers, for inner loops where a call would cost too much."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


class _CompileLogger(event.Listener):  # type: ignore[misc]
    """Explains the pause when a module's kernels are not in the cache."""

    def __init__(self) -> None:
        self._announced: set[str] = set()

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__
        puzzle = str(module).partition("pipeline.puzzles.")[2].partition(".")[0]
        if puzzle and puzzle not in self._announced:
            self._announced.add(puzzle)
            log.info("compiling the %s kernels; this takes some seconds on a first run", puzzle)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileLogger())
