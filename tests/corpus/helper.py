from pathlib import Path

import pytest

from engine.corpus import CorpusOptions, load_corpus
from engine.errors import InputError

SOURCES = Path(__file__).with_name("sources")


class Folder:
    """A corpus folder to write files into and load."""

    def __init__(self, path):
        self.path = path
        path.mkdir()

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def load(self, **options):
        return load_corpus(self.path, CorpusOptions(**options))

    def read(self, name, content, **options):
        return load_corpus(self.write(name, content), CorpusOptions(**options))

    def refusal(self, name, content, **options):
        with pytest.raises(InputError) as caught:
            self.read(name, content, **options)
        return str(caught.value)


def column(corpus, name):
    return corpus.reviews[name].to_list()


def lines(corpus):
    """The table in the form of `sources/expected.toml`."""

    def show(value):
        return "" if value is None else f"{value:.3g}" if isinstance(value, float) else str(value)

    return ["|".join(map(show, row[:8])) for row in corpus.reviews.iter_rows()]
