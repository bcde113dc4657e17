"""`reviewtui mentions`."""

from typing import Annotated, Literal

import typer

from engine.corpus import CorpusOptions
from reviewtui.commands.common import (
    Choices,
    CorpusPath,
    analysed,
    open_corpus,
    print_lines,
    status_line,
    with_analysis_options,
)
from reviewtui.commands.corpus_options import with_corpus_options

Method = Annotated[
    Literal["default", "specs", "hu-liu"],
    typer.Option(help="specs matches the spec sheets alone; hu-liu is the frequent-noun baseline."),
]


@with_corpus_options
@with_analysis_options
def command(path: CorpusPath, options: CorpusOptions, choices: Choices, method: Method = "default") -> None:
    """Print every mention of a feature, as JSON Lines."""
    from engine.spans import span_lines

    corpus = open_corpus(path, options, choices)
    if method == "default" or corpus.reviews.is_empty():
        analysis = analysed(corpus)
    else:
        from engine.features.published import by_frequency, by_sheets

        with status_line() as line:
            analysis = (by_sheets if method == "specs" else by_frequency)(corpus, line.stage("reading"))
    print_lines(span_lines(analysis.mentions, analysis, kind=analysis.mentions["kind"]))
