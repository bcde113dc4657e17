"""Parquet.

It is decoded in a process of its own: on damaged data Polars may print a panic or abort, and neither can be
caught or silenced in a process that is drawing on the terminal.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from engine.corpus.formats.batch import Batch, column_names
from engine.corpus.source import Source

_DECODER = [sys.executable, "-P", str(Path(__file__).with_name("parquet_decoder.py"))]


def parquet_batches(source: Source) -> Iterator[Batch]:
    command = [*_DECODER, str(source.path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as decoder:
        assert decoder.stdout
        count, first, size = int(decoder.stdout.readline() or 0), 0, 0
        source.check_unpacked(10 * count)
        while length := int(decoder.stdout.readline() or 0):
            source.progress(first / count)
            source.check_unpacked(length)
            if len(data := decoder.stdout.read(length)) < length:
                break
            columns = pl.read_ipc(data).get_columns()
            size += sum(int(column.str.len_bytes().cast(pl.Int64).sum()) for column in columns)
            source.check_unpacked(size)
            names = column_names(source, [column.name for column in columns])
            cells = pl.DataFrame(dict(zip(names, columns, strict=True)))
            yield Batch(cells, pl.int_range(first + 1, first + len(cells) + 1, eager=True), "Parquet", "row")
            first += len(cells)
    if decoder.returncode:
        raise source.fault("the Parquet data is cut short or damaged, or does not fit in memory.")
