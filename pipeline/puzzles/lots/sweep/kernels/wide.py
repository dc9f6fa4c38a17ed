"""A value of 256 bits for kernels: four words that the processor works on at once.

It has `&`, `|`, `~`, and shifts within each word. LLVM makes vector instructions of these where the
processor has them, and plain ones elsewhere.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Wide = Any
WORDS = 4

_WORD, _INDEX, _WHOLE = ir.IntType(64), ir.IntType(32), ir.IntType(64 * WORDS)
_VECTOR = ir.VectorType(_WORD, WORDS)
_NOTHING = ir.Constant(_VECTOR, None)


class _WideType(types.Type):  # type: ignore[misc]
    pass


_WIDE = _WideType("Wide")
register_model(_WideType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffled(builder: Any, wide: Any, order: list[int]) -> Any:
    """Rearrange the four words. In `order`, the index 4 stands for a word of zeros."""
    return builder.shuffle_vector(wide, _NOTHING, ir.Constant(ir.VectorType(_INDEX, WORDS), order))


def _repeated(builder: Any, word: Any) -> Any:
    return _shuffled(builder, builder.insert_element(_NOTHING, word, _INDEX(0)), [0] * WORDS)


def _define(operation: Callable[..., Any], emit: Callable[..., Any], *operands: Any) -> None:
    def typer(a: Any, b: Any = None) -> Any:
        return _WIDE if a == _WIDE else None

    type_callable(operation)(lambda context: typer)
    lower_builtin(operation, *operands)(lambda _, builder, __, values: emit(builder, *values))


_define(operator.invert, ir.IRBuilder.not_, _WIDE)
for _operation in (operator.and_, operator.iand):
    _define(_operation, ir.IRBuilder.and_, _WIDE, _WIDE)
for _operation in (operator.or_, operator.ior):
    _define(_operation, ir.IRBuilder.or_, _WIDE, _WIDE)
_define(operator.lshift, lambda b, wide, by: b.shl(wide, _repeated(b, by)), _WIDE, types.uint64)
_define(operator.rshift, lambda b, wide, by: b.lshr(wide, _repeated(b, by)), _WIDE, types.uint64)


def _function(result: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def typed(typing_context: Any, value: Any) -> Any:
        return result(value), lambda _, builder, __, values: emit(builder, values[0])

    return intrinsic(typed)


def _whole(builder: Any, wide: Any) -> Any:
    return builder.bitcast(wide, _WHOLE)


repeated = _function(_WIDE, _repeated)
"""Make a wide value of four copies of a word."""
words_up = _function(_WIDE, lambda builder, wide: _shuffled(builder, wide, [4, 0, 1, 2]))
words_down = _function(_WIDE, lambda builder, wide: _shuffled(builder, wide, [1, 2, 3, 4]))
has_any = _function(types.boolean, lambda b, x: b.icmp_unsigned("!=", _whole(b, x), _WHOLE(0)))
count_of = _function(types.uint64, lambda b, x: b.trunc(b.ctpop(_whole(b, x)), _WORD))
first_of = _function(
    types.int64, lambda b, x: b.trunc(b.cttz(_whole(b, x), ir.IntType(1)(0)), _WORD)
)
"""Return the number of the lowest bit that is set."""
only = _function(_WIDE, lambda b, at: b.bitcast(b.shl(_WHOLE(1), b.zext(at, _WHOLE)), _VECTOR))
"""Make a wide value in which only the bit of this number is set."""


def _address(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return builder.bitcast(
        context.make_array(kind)(context, builder, array).data, _VECTOR.as_pointer()
    )


def _load(typing_context: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values[0]), align=8)

    return _WIDE(array), emit


def _store(typing_context: Any, array: Any, wide: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        builder.store(values[1], _address(context, builder, array, values[0]), align=8)
        return context.get_dummy_value()

    return types.none(array, wide), emit


load, store = intrinsic(_load), intrinsic(_store)
"""These read a wide value from an array of four words, and write one to it."""
