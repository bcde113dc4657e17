# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators
# mypy: disable-error-code="call-arg"
"""Small matrix products inside a Numba kernel.

BLAS repacks the weights on every call, which at the reader's sizes costs as much as the arithmetic. Here they
are packed once, in panels of 64 columns, and a tile of the result stays in registers.
"""

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

ROWS, PANEL = 6, 64
_LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), _LANES)


@intrinsic
def _add_tile(_, out, inputs, panels, row, panel):
    def build(context, builder, signature, arguments):
        out, inputs, panels = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        row, panel = arguments[3:]
        width, depth = (builder.extract_value(array.shape, 1) for array in (out, inputs))
        fused = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_VECTOR, [_VECTOR] * 3), f"llvm.fmuladd.v{_LANES}f32"
        )

        def address(array, line, length, column):
            return builder.gep(array.data, [builder.add(builder.mul(line, length), column)])

        def vector_at(*place):
            return builder.bitcast(address(*place), _VECTOR.as_pointer())

        # 24 running sums need AVX-512's registers. Elsewhere a panel is done in four strips.
        strip = PANEL if "+avx512f" in context.codegen().magic_tuple()[2] else _LANES
        number = row.type
        rows = [builder.add(row, number(below)) for below in range(ROWS)]
        for left in range(0, PANEL, strip):
            columns = range(left, left + strip, _LANES)
            starts = [builder.add(builder.mul(panel, number(PANEL)), number(column)) for column in columns]
            places = [vector_at(out, line, width, start) for line in rows for start in starts]
            sums = [cgutils.alloca_once_value(builder, builder.load(place, align=4)) for place in places]
            with cgutils.for_range(builder, depth) as loop:
                line = builder.add(builder.mul(panel, depth), loop.index)
                weights = [
                    builder.load(vector_at(panels, line, number(PANEL), number(c)), align=4) for c in columns
                ]
                for i, line in enumerate(rows):
                    factor = _spread(builder, builder.load(address(inputs, line, depth, loop.index)))
                    for weight, total in zip(weights, sums[i * len(weights) :], strict=False):
                        builder.store(builder.call(fused, [factor, weight, builder.load(total)]), total)
            for place, total in zip(places, sums, strict=True):
                builder.store(builder.load(total), place, align=4)

    return types.void(out, inputs, panels, types.intp, types.intp), build


def _spread(builder, value):
    one = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), _LANES)(None))


@njit(nogil=True)
def add_product(out, inputs, panels, rows):
    """`out[:rows] += inputs[:rows] @ weights`, rounded up to whole tiles. All are contiguous float32."""
    for panel in range(len(panels)):
        for row in range(0, rows, ROWS):
            _add_tile(out, inputs, panels, row, panel)
