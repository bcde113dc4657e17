"""Files as people have them, turned into a table of reviews and a list of spec sheets."""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.corpus.options import CorpusOptions

if TYPE_CHECKING:
    from engine.corpus.load import load_corpus
    from engine.corpus.model import Corpus
else:

    def __getattr__(name):
        """Polars is imported on first use, so that the command line can list the options without it."""
        if module := {"Corpus": "model", "load_corpus": "load"}.get(name):
            return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)


__all__ = ["Corpus", "CorpusOptions", "load_corpus"]
