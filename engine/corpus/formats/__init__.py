"""Each kind of file, turned into batches of rows whose cells are all strings."""

import re
from collections.abc import Iterator

from engine.corpus.formats.batch import Batch
from engine.corpus.formats.delimited import delimited_batches
from engine.corpus.formats.json_rows import json_batches
from engine.corpus.formats.parquet import parquet_batches
from engine.corpus.formats.workbooks import workbook_batches
from engine.corpus.source import OURS, NoReviews, Source

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".parquet", *JSON, *WORKBOOKS)
# How the output of export, check, tree and topics begins.
_OUR_REPORTS = re.compile(
    r"# (Pros and cons|Comparison)|[\d,]+ reviews? of [\d,]+ products? in |.*\n[├└]─ |1\. .*% of the talk"
)


def read_batches(source: Source, wanted: frozenset[str] = frozenset()) -> Iterator[Batch]:
    """The content decides the kind, since downloads are often misnamed. `wanted` are stated column names."""
    magic = source.head(4)
    if magic == b"PAR1":
        return map(Batch.trimmed, parquet_batches(source))
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        return map(Batch.without_blanks, workbook_batches(source, wanted))
    if source.suffix in (".md", ".markdown", ".toml"):
        raise NoReviews(
            source.name, "is not a table", "Reviews are read from CSV, JSON, xlsx, Parquet or text."
        )
    start = next(source.blocks(2**16), "").lstrip("\ufeff \t\n")
    if not start:
        raise NoReviews(source.name, "is empty")
    if re.match(r"(?i)<(!doctype|html|\?xml)", start):
        raise source.fault("it is a web page or XML, not a table. Save the reviews as CSV, JSON or xlsx.")
    if _OUR_REPORTS.match(start):
        raise NoReviews(source.name, OURS)
    if source.suffix in JSON or re.match(r'(\[\s*)?\{\s*"', start):
        return map(Batch.trimmed, json_batches(source, start))
    return map(Batch.without_blanks, delimited_batches(source, wanted))
