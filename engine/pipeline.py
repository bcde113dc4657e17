"""The one function that runs the stages."""

from collections.abc import Callable

from engine import cache
from engine.analysis import Analysis
from engine.corpus import Corpus
from engine.errors import InputError
from engine.features.edits import aliases_of, apply_edits, load_edits
from engine.observer import Observer
from engine.segments.procedure import parse_procedure
from engine.settings import Settings
from engine.topics import check_settings


def analyse(corpus: Corpus, settings: Settings | None = None, observer: Observer | None = None) -> Analysis:
    """Analyse a corpus, or fetch the result from the cache. The settings default to the corpus's own.

    Of the user's edits only the aliases play a part; `engine.features.edits.apply_edits` does the rest.
    Raises `UsageError` for bad settings, `InputError` for a corpus with no reviews, and what `observer` does.
    """
    settings = settings or corpus.settings
    procedure = parse_procedure(settings.procedure)
    check_settings(settings)
    if corpus.reviews.is_empty():
        raise InputError(
            f"{corpus.path} has spec sheets but no reviews: add some, or see its tree with `reviewtui tree`."
        )
    aliases = aliases_of(load_edits(corpus.folder))
    key = cache.key("analysis", corpus.digest, settings, sorted(aliases.items()))
    if corpus.digest and (tables := cache.load(key)):
        return Analysis.from_tables(corpus, settings, tables)

    # A result from the cache needs none of what these import.
    from engine.segments.sentiwordnet import load_lexicon
    from engine.stages import Run

    if "SWN" in procedure.steps:
        load_lexicon()  # If it is missing, say so before the long work.
    analysis = Run(corpus, settings, aliases, observer or Observer()).whole()
    if corpus.digest:
        cache.store(key, analysis.to_tables())
    cache.trim()
    return analysis


def analyse_with_edits(
    corpus: Corpus, observer: Observer | None = None, warn: Callable[[str], object] = lambda _: None
) -> Analysis:
    """The analysis as users see it. `warn` is told of each edit in `features.toml` that fits nothing."""
    return apply_edits(analyse(corpus, observer=observer), load_edits(corpus.folder), warn)
