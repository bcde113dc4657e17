"""What the commands share: the corpus argument, the analysis options, progress and output."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from engine.corpus import CorpusOptions
from engine.observer import Observer, Status
from engine.progress import Progress
from reviewtui.bundled import find_corpus
from reviewtui.commands.option_groups import option, option_group
from reviewtui.progress import how_far

if TYPE_CHECKING:
    import polars as pl

    from engine.analysis import Analysis
    from engine.corpus import Corpus

CorpusPath = Annotated[
    Path,
    typer.Argument(
        metavar="CORPUS",
        help="A folder or a file of reviews, or a sample: coffee or phones-zh.",
        callback=find_corpus,
        readable=False,
    ),
]
Choices = dict[str, Any]
"""The fields of `Settings` that were given on the command line."""

with_analysis_options = option_group(
    "choices",
    [
        option(
            "procedure",
            str,
            "How pros and cons are found: default, or as in the paper, such as AW+SEN+SW.",
            metavar="STEPS",
        ),
        option("patterns", str, "product (the default), service, or numbers such as 1,3,5.", metavar="SET"),
        option("topics", int, "How many topics to fit. The default is 7.", min=1, metavar="COUNT"),
        option(
            "schedule",
            Literal["auto", "paper"],
            "Stop when the fit levels off, or after the paper's 2,000 sweeps.",
        ),
        option("seed", int, "The same seed gives the same result.", min=0, metavar="NUMBER"),
    ],
    lambda **given: {name: value for name, value in given.items() if value is not None},
)


class StatusLine(Observer):
    """Progress on standard error, when a person is there to see it."""

    def status(self, status: Status) -> None:
        _show(f"{status.stage} {how_far(status)}")

    def stage(self, name: str) -> Progress:
        return lambda share: self.status(Status(name, share, None))


@contextmanager
def status_line() -> Iterator[StatusLine]:
    try:
        yield StatusLine()
    finally:
        _show("")


def warn(message: str) -> None:
    _show("")
    print(message, file=sys.stderr)


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{progress}\x1b[K", end="", file=sys.stderr, flush=True)


def open_corpus(path: Path, options: CorpusOptions, choices: Choices | None = None) -> Corpus:
    """Load a corpus, with the choices of the command line laid over its settings."""
    from engine.corpus import load_corpus

    with status_line() as line:
        corpus = load_corpus(path, options, line.stage("loading"))
    for warning in corpus.warnings:
        warn(warning)
    return replace(corpus, settings=replace(corpus.settings, **choices or {}))


def analysed(corpus: Corpus) -> Analysis:
    """The corpus's analysis, with the user's edits."""
    from engine.pipeline import analyse_with_edits

    with status_line() as line:
        return analyse_with_edits(corpus, line, warn)


def print_lines(table: pl.DataFrame) -> None:
    """Write a table to standard output as JSON Lines."""
    for rows in table.iter_slices(50_000):
        sys.stdout.write(rows.write_ndjson())
