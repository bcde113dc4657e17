"""`reviewtui eval`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from engine.corpus import CorpusOptions
from reviewtui.commands.common import (
    Choices,
    CorpusPath,
    open_corpus,
    status_line,
    warn,
    with_analysis_options,
)
from reviewtui.commands.corpus_options import with_corpus_options

_REFERENCE = (
    "Pros and cons to compare with. The default is the corpus's reference.jsonl, or else the reviews' own."
)
_LABELLED = "Labelled sentences, to score SEN and SWN on. The default is the corpus's gold.jsonl."
_UNIGRAMS = "Count shared words as well as shared pairs of words (ROUGE-SU)."


@with_corpus_options
@with_analysis_options
def command(
    path: CorpusPath,
    options: CorpusOptions,
    choices: Choices,
    reference: Annotated[Path | None, typer.Option(metavar="FILE", help=_REFERENCE, readable=False)] = None,
    labelled: Annotated[Path | None, typer.Option(metavar="FILE", help=_LABELLED, readable=False)] = None,
    seeds: Annotated[int, typer.Option(min=1, max=100, metavar="COUNT", help="Average so many seeds.")] = 1,
    unigrams: Annotated[bool, typer.Option(help=_UNIGRAMS)] = True,
    format: Annotated[
        Literal["table", "md", "markdown", "json"], typer.Option(help="How to print it.")
    ] = "table",
) -> None:
    """Run the first paper's experiments."""
    from engine.corpus.config import load_config
    from engine.corpus.files import find_files
    from engine.evaluation import tables
    from engine.evaluation.experiments import evaluate
    from engine.evaluation.inputs import find_beside, load_labelled, load_reference

    folder = path if path.is_dir() else path.parent
    reference, labelled = (
        reference or find_beside(folder, "reference"),
        labelled or find_beside(folder, "gold"),
    )
    inputs = load_reference(reference) if reference else None, load_labelled(labelled) if labelled else None
    if labelled and path.is_dir() and not find_files(path, load_config(path))[0]:
        path = labelled  # With no reviews, the model learns from the sentences' text, without their labels.
    corpus = open_corpus(path, options, choices)
    with status_line() as line:
        evaluation = evaluate(corpus, *inputs, seeds, unigrams, line.stage("evaluating"))
    for note in evaluation.notes:
        warn(note)
    render = {"table": tables.as_text, "json": tables.as_json}.get(format, tables.as_markdown)
    print(render(evaluation), end="")
