"""Vectors for numba: a few operations on many numbers at once.

They are written in LLVM's own vector instructions, which it turns into AVX-512, AVX2, SSE2 or NEON. A vector is a value
like a number, with `+ & | ^ << >>`. Places count elements from the start of a contiguous array, and are not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

_I32, _I64 = ir.IntType(32), ir.IntType(64)


class Lanes(types.Type):  # type: ignore[misc]
    """The type of a vector of `count` integers, each `bits` wide."""

    def __init__(self, count: int, bits: int) -> None:
        self.count, self.bits = count, bits
        super().__init__(f"Lanes({count} x {bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


register_model(Lanes)(type("LanesModel", (models.PrimitiveModel,), {
    "__init__": lambda self, manager, lanes: models.PrimitiveModel.__init__(self, manager, lanes, lanes.llvm)
}))  # fmt: skip


def _lanes_of(array: Any) -> Lanes:
    """Eight words fill the widest register; values come 64 at a time, to match one word of activity."""
    return Lanes(8 if array.dtype.bitwidth == 64 else 64, array.dtype.bitwidth)


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, place: Any, lanes: Lanes) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [place]), lanes.llvm.as_pointer())


def _spread(builder: Any, number: Any, lanes: Lanes) -> Any:
    """A 64-bit number in every lane."""
    number = builder.trunc(number, lanes.llvm.element) if lanes.bits < 64 else number
    first = builder.insert_element(lanes.llvm(ir.Undefined), number, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, lanes.count)(None))


def _call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    vector = arguments[0].type
    name = f"llvm.{name}.v{vector.count}i{vector.element.width}"
    declared = builder.module.globals.get(name) or ir.Function(
        builder.module, ir.FunctionType(returns, [argument.type for argument in arguments]), name
    )
    return builder.call(declared, arguments)


@intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    """The vector that starts at a place in an array."""
    lanes = _lanes_of(array)

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, array, *arguments, lanes), align=1)  # type: ignore[call-arg]

    return lanes(array, types.int64), build


@intrinsic
def store(_: Any, array: Any, place: Any, lanes: Any) -> Any:
    """Write a vector into an array."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _pointer(context, builder, array, arguments[0], arguments[1], lanes), align=1)

    return types.none(array, types.int64, lanes), build


@intrinsic
def spread(_: Any, array: Any, number: Any) -> Any:
    """One number in every lane of a vector like the array's."""
    lanes = _lanes_of(array)
    return lanes(array, types.int64), lambda _, builder, __, arguments: _spread(builder, arguments[1], lanes)


@intrinsic
def choose(_: Any, word: Any, chosen: Any, otherwise: Any) -> Any:
    """Lane k of `chosen` where bit k of the word is set, and of `otherwise` elsewhere."""

    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        if "+avx512bw" in context.codegen().magic_tuple()[2]:
            mask = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), 64))
        else:  # with no mask registers, each lane tests its own bit of a copy of the word
            pieces = builder.bitcast(arguments[0], ir.VectorType(chosen.llvm.element, 64 // chosen.bits))
            places = ir.VectorType(_I32, 64)([lane // chosen.bits for lane in range(64)])
            own_bits = chosen.llvm([1 << lane % chosen.bits for lane in range(64)])
            tested = builder.and_(builder.shuffle_vector(pieces, pieces, places), own_bits)
            mask = builder.icmp_unsigned("==", tested, own_bits)
        return builder.select(mask, arguments[1], arguments[2])

    return chosen(types.uint64, chosen, otherwise), build


@intrinsic
def nonzero(_: Any, lanes: Any) -> Any:
    """A word whose bit k says whether lane k is other than zero."""

    def build(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned("!=", arguments[0], lanes.llvm(None)), _I64)

    return types.uint64(lanes), build


@intrinsic
def clip(_: Any, lanes: Any, limit: Any) -> Any:
    """Hold every lane within ±limit."""

    def build(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        top, bottom = (_spread(builder, bound, lanes) for bound in (arguments[1], builder.neg(arguments[1])))
        return _call(builder, "smax", lanes.llvm, _call(builder, "smin", lanes.llvm, arguments[0], top), bottom)

    return lanes(lanes, types.int64), build


@intrinsic
def add_up(_: Any, lanes: Any) -> Any:
    """The sum of the lanes, taken at twice their width so that it cannot overflow."""
    wide = Lanes(lanes.count, 2 * lanes.bits).llvm

    def build(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        total = _call(builder, "vector.reduce.add", wide.element, builder.sext(arguments[0], wide))
        return builder.sext(total, _I64) if wide.element.width < 64 else total

    return types.int64(lanes), build


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    """How many bits of a word are set."""
    return types.int64(types.uint64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


def _define(operation: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda _, builder, __, arguments: getattr(builder, instruction)(*arguments)

    overload(operation)(
        lambda left, right: (lambda left, right: apply(left, right)) if isinstance(left, Lanes) else None
    )


for _name, _instruction in {"add": "add", "and_": "and_", "or_": "or_", "xor": "xor"}.items():
    _define(getattr(operator, _name), _instruction)
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
