"""A script: the Parquet file that it is given becomes parts of plain strings on standard output.

First comes a line with the number of rows. Each part is a line with its size, then that much Arrow IPC.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl

_ROWS = 50_000


def _leaves(column: pl.Series) -> Iterator[pl.Series]:
    if column.dtype == pl.Struct:
        for field in column.struct.unnest():
            yield from _leaves(field.alias(f"{column.name}.{field.name}"))
    elif column.dtype == pl.List(pl.String):
        yield column.list.join("\n")
    elif not column.dtype.is_nested() and column.dtype not in (pl.Binary, pl.Duration):
        yield column.cast(pl.String)


def _decode(path: Path) -> None:
    with path.open("rb") as file:
        scan = pl.scan_parquet(file)
        count = scan.select(pl.len()).collect().item()
        sys.stdout.buffer.write(b"%d\n" % count)
        for first in range(0, count, _ROWS):
            sys.stdout.buffer.flush()
            part, columns = io.BytesIO(), scan.slice(first, _ROWS).collect()
            pl.DataFrame({leaf.name: leaf for column in columns for leaf in _leaves(column)}).write_ipc(part)
            sys.stdout.buffer.writelines([b"%d\n" % part.tell(), part.getbuffer()])


if __name__ == "__main__":
    _decode(Path(sys.argv[1]))
