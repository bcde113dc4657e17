"""Time and memory of loading: python -m benchmarks.corpus DATA [REVIEWS]

The large files repeat the reviews of en-phones under new products, so that none is a duplicate.
"""

import gzip
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import polars as pl

from engine.corpus import CorpusOptions, load_corpus


def write_large(data: Path, folder: Path, count: int) -> None:
    reviews = pl.read_ndjson(data / "en-phones" / "reviews.jsonl.gz", infer_schema_length=None)
    with gzip.open(folder / "large.jsonl.gz", "wb", 1) as lines, (folder / "large.csv").open("wb") as table:
        for first in range(0, count, len(reviews)):
            rows = reviews.head(count - first).with_columns(pl.col("entity") + f" {first}")
            lines.write(rows.write_ndjson().encode())
            table.write(rows.write_csv(include_header=not first).encode())


def load(path: Path, only: tuple[str, ...]) -> str:
    wall, processor = time.perf_counter(), time.process_time()
    count = len(load_corpus(path, CorpusOptions(products=only)).reviews)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{count:>9,} reviews {wall:6.2f} s ({processor:.2f} s of CPU), peak {peak:,.0f} MB"


def in_fresh_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main(data: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REVIEWTUI_CACHE"] = scratch
        in_fresh_process(write_large, data, Path(scratch), count)
        for label, path, only in [
            ("en-hotels", data / "en-hotels", ()),
            ("en-hotels again", data / "en-hotels", ()),
            ("large CSV", Path(scratch, "large.csv"), ()),
            ("large JSON Lines, gzipped", Path(scratch, "large.jsonl.gz"), ()),
            ("the same again", Path(scratch, "large.jsonl.gz"), ()),
            ("the same, --only 'pixel 3a'", Path(scratch, "large.jsonl.gz"), ("pixel 3a",)),
        ]:
            print(f"{label:<28}", in_fresh_process(load, path, only), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000)
