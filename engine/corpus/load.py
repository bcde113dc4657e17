"""From a path to a corpus."""

import hashlib
from pathlib import Path

import polars as pl

from engine.corpus.model import SCHEMA, TEXTS, Corpus, FileReport
from engine.corpus.options import CorpusOptions
from engine.errors import InputError
from engine.progress import Progress, silent


def load_corpus(path: Path, options: CorpusOptions = CorpusOptions(), progress: Progress = silent) -> Corpus:  # noqa: B008
    if not path.exists():
        raise InputError(f"There is no file or folder at {path}.")
    tables, files = [pl.DataFrame(schema=SCHEMA)], []
    paths = [p for p in sorted(path.glob("*.jsonl*")) if not p.name.startswith(("gold", "reference"))]
    for file in paths if path.is_dir() else [path]:
        rows = pl.read_ndjson(file, infer_schema_length=None)
        rows = rows.with_columns(pl.col(pl.List(pl.String)).list.join("\n"), file=pl.lit(file.name))
        rows = rows.with_columns(pl.lit(None).alias(name) for name in SCHEMA if name not in rows.columns)
        rows = rows.select(SCHEMA.names()).with_columns(pl.col("date").cast(pl.String).str.to_date("%F", strict=False))
        rows = rows.cast(SCHEMA).with_columns(
            pl.col(TEXTS).fill_null(""),
            pl.col("entity").fill_null(file.name),
            pl.col("id").fill_null(pl.format("{}:{}", "file", pl.int_range(1, pl.len() + 1))),
        )
        tables.append(rows)
        files.append(FileReport(file.name, hashlib.sha256(file.read_bytes()).hexdigest(), len(rows)))
    sheets = []
    try:
        from engine.corpus.sheets import load_sheets

        sheets = load_sheets(path / "specs")[0] if (path / "specs").is_dir() else []
    except ImportError:
        pass
    digest = hashlib.sha256(repr((files, sheets)).encode()).hexdigest()
    return Corpus(path, pl.concat(tables), (), sheets, files, digest)
