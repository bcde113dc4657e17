# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators
# mypy: disable-error-code="call-arg"
"""Small matrix products inside a Numba kernel.

BLAS repacks the weights on every call, which at the reader's sizes costs as much as the arithmetic. Here they
are packed once, in panels of 64 columns, and a tile of the result stays in registers. The factors are 16-bit
integers, which processors multiply and add two at a time.
"""

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from engine.arrays import Floats, Ints

ROWS, PANEL = 6, 64
UNIT = 2048
"""What stands for 1 in both factors. Sums cannot overflow while those of their real values stay under 512."""
_PAIR = ir.IntType(32)


def packed(weights: Floats) -> Ints:
    """The last two axes as panels for `add_product`, padded with zeros. Two rows' values share a number."""
    padded = np.pad(weights, [(0, 0)] * (weights.ndim - 1) + [(0, -weights.shape[-1] % PANEL)])
    *stack, depth, width = padded.shape
    whole = (padded * UNIT).round().clip(-32767, 32767).astype(np.int16)
    pairs = np.moveaxis(whole.reshape(*stack, depth // 2, 2, width // PANEL, PANEL), (-4, -3), (-3, -1))
    return np.ascontiguousarray(pairs).view(np.int32)[..., 0]


@intrinsic
def _add_tile(_, out, inputs, panels, row, panel):
    def build(context, builder, signature, arguments):
        out, inputs, panels = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        row, panel = arguments[3:]
        width, depth = (builder.extract_value(array.shape, 1) for array in (out, panels))

        def load(array, line, length, column, kind):
            start = builder.bitcast(array.data, _PAIR.as_pointer())
            address = builder.gep(start, [builder.add(builder.mul(line, length), column)])
            return builder.load(place := builder.bitcast(address, kind.as_pointer()), align=4), place

        # 24 running sums need AVX-512's registers. Elsewhere a panel is done in four strips.
        strip, lanes = (PANEL, 16) if "+avx512bw" in context.codegen().magic_tuple()[2] else (16, 8)
        sums, reals = ir.VectorType(_PAIR, lanes), ir.VectorType(ir.FloatType(), lanes)
        number = row.type
        rows = [builder.add(row, number(below)) for below in range(ROWS)]
        for left in range(0, PANEL, strip):
            columns = range(left, left + strip, lanes)
            totals = [[cgutils.alloca_once_value(builder, sums(None)) for _ in columns] for _ in rows]
            with cgutils.for_range(builder, depth) as loop:
                line = builder.add(builder.mul(panel, depth), loop.index)
                weights = [load(panels, line, number(PANEL), number(column), sums)[0] for column in columns]
                for line, own in zip(rows, totals, strict=True):
                    factor = _spread(builder, load(inputs, line, depth, loop.index, _PAIR)[0], sums)
                    for weight, total in zip(weights, own, strict=True):
                        builder.store(builder.add(builder.load(total), _dot(builder, factor, weight)), total)
            for line, own in zip(rows, totals, strict=True):
                for column, total in zip(columns, own, strict=True):
                    start = builder.add(builder.mul(panel, number(PANEL)), number(column))
                    before, place = load(out, line, width, start, reals)
                    gain = builder.fmul(builder.sitofp(builder.load(total), reals), reals([UNIT**-2] * lanes))
                    builder.store(builder.fadd(before, gain), place, align=4)

    return types.void(out, inputs, panels, types.intp, types.intp), build


def _spread(builder, value, vector):
    return builder.shuffle_vector(
        builder.insert_element(vector(None), value, _PAIR(0)), vector(None), vector(None)
    )


def _dot(builder, one, other):
    """Of each lane's two pairs. LLVM makes one instruction of this."""
    lanes = one.type.count
    halves, wholes = ir.VectorType(ir.IntType(16), 2 * lanes), ir.VectorType(_PAIR, 2 * lanes)
    products = builder.mul(*(builder.sext(builder.bitcast(pairs, halves), wholes) for pairs in (one, other)))
    picks = (one.type(list(range(first, 2 * lanes, 2))) for first in (0, 1))
    return builder.add(*(builder.shuffle_vector(products, products, pick) for pick in picks))


@njit(nogil=True)
def add_product(out, inputs, panels, rows):
    """`out[:rows] += inputs[:rows] @ weights`, rounded up to whole tiles. All are contiguous: `out` is
    float32, and `inputs` are int16 in `UNIT`s."""
    for panel in range(len(panels)):
        for row in range(0, rows, ROWS):
            _add_tile(out, inputs, panels, row, panel)
