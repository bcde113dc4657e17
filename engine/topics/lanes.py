# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any
# mypy: disable-error-code="call-arg"
"""Eight floats as one Numba value, since Numba does not vectorise loops as short as the sampler's.

LLVM maps the type to whatever registers the processor has. Each operation is plain IEEE arithmetic in a
fixed order, so the results are the same on all of them.
"""

import operator

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 8
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    pass


_lanes = _Lanes("Lanes")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _VECTOR)


def _shuffle(builder, first, second, order):
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, WIDTH), list(order)))


def _spread(context, builder, value, kind):
    if kind == _lanes:
        return value
    one = builder.insert_element(_VECTOR(None), context.cast(builder, value, kind, types.float64), _INDEX(0))
    return _shuffle(builder, one, one, [0] * WIDTH)


def _address(context, builder, signature, arguments):
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    at = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(array.data, [at]), _VECTOR.as_pointer())


@intrinsic
def spread(_, value):
    """The number in every lane."""

    def build(context, builder, signature, arguments):
        return _spread(context, builder, arguments[0], value)

    return _lanes(value), build


@intrinsic
def load(_, array, at):
    """`array[at : at + 8]`, with no check of the bounds."""

    def build(context, builder, signature, arguments):
        return builder.load(_address(context, builder, signature, arguments), align=8, typ=_VECTOR)

    return _lanes(array, at), build


@intrinsic
def store(_, array, at, value):
    def build(context, builder, signature, arguments):
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)

    return types.void(array, at, value), build


@intrinsic
def one_hot(_, lane):
    """1 in that lane and 0 in the others, or 0 in all if there is no such lane."""

    def build(context, builder, signature, arguments):
        wanted = _spread(context, builder, arguments[0], lane)
        is_wanted = builder.fcmp_ordered("==", wanted, _VECTOR([float(at) for at in range(WIDTH)]))
        return builder.select(is_wanted, _VECTOR([1.0] * WIDTH), _VECTOR(None))

    return _lanes(lane), build


@intrinsic
def running_sum(_, value):
    def build(context, builder, signature, arguments):
        sums = arguments[0]
        for step in (1, 2, 4):
            sums = builder.fadd(
                sums, _shuffle(builder, _VECTOR(None), sums, range(WIDTH - step, 2 * WIDTH - step))
            )
        return sums

    return _lanes(value), build


@intrinsic
def last(_, value):
    """The last lane's number in every lane."""

    def build(context, builder, signature, arguments):
        return _shuffle(builder, arguments[0], arguments[0], [WIDTH - 1] * WIDTH)

    return _lanes(value), build


@intrinsic
def count_below(_, value, limit):
    def build(context, builder, signature, arguments):
        bits = builder.bitcast(builder.fcmp_ordered("<", *arguments), ir.IntType(WIDTH))
        return builder.ctpop(builder.zext(bits, cgutils.intp_t))

    return types.intp(value, limit), build


def _define(operations, instruction):
    @intrinsic
    def apply(_, left, right):
        def build(context, builder, signature, arguments):
            operands = (
                _spread(context, builder, *pair) for pair in zip(arguments, signature.args, strict=True)
            )
            return getattr(builder, instruction)(*operands)

        return _lanes(left, right), build

    def choose(left, right):
        return (lambda left, right: apply(left, right)) if _lanes in (left, right) else None

    for operation in operations:
        overload(operation)(choose)


_define([operator.add, operator.iadd], "fadd")
_define([operator.sub], "fsub")
_define([operator.mul, operator.imul], "fmul")
_define([operator.truediv], "fdiv")
