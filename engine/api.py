"""One call from a path to a summary."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from engine.corpus import CorpusOptions, load_corpus
from engine.observer import Observer
from engine.pipeline import analyse_with_edits
from engine.settings import Settings
from engine.summary import summarise as summaries
from engine.summary.filters import Filter
from engine.summary.model import Summary


def summarise(
    path: str | PathLike[str],
    products: Sequence[str] = (),
    *,
    top: int | None = 10,
    where: Filter | None = None,
    options: CorpusOptions | None = None,
    settings: Settings | None = None,
    observer: Observer | None = None,
) -> Summary:
    """What reviewers like and dislike about the products named, or about every product in the corpus.

    Raises `InputError` for a file or a product that cannot be used, and `UsageError` for bad settings.
    """
    corpus = load_corpus(Path(path), options or CorpusOptions())
    analysis = analyse_with_edits(replace(corpus, settings=settings or corpus.settings), observer)
    return summaries.summarise(analysis, products, where=where, top=top)
