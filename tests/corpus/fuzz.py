"""Mutate sample files and load them. Anything but a sound corpus or a message is a find.

A longer run than the tests make: python -m tests.corpus.fuzz COUNT
"""

import os
import random
import re
import sys
import tempfile
import traceback
from pathlib import Path

from engine.corpus import load_corpus
from engine.corpus.model import SCHEMA, TEXTS
from engine.errors import InputError
from tests.corpus.helper import SOURCES
from tests.corpus.test_formats import SAVED

SETTINGS = b'date_order = "dmy"\nonly = ["a"]\n[columns]\ntext = "text"\n[files."*"]\nrating_scale = 5\n[analysis]\nseed = 1\n'
TOKENS = r"""" "" , ; | { } [ ] : \ null true NaN {} [] [[]] {"":{}} ["a",1] "\ud83d" "\u0000" \u001b -1 1e999 0/0
    99999999999999999999999 * ^.*$ . a.b text rating date id name reviews details line row facet:x literal <b> &#0;
    ٣ ² 好 31/12/99 0000-00-00 column"""
PIECES = [
    *(token.encode() for token in TOKENS.split()),
    b"\n",
    b"\r",
    b"\t",
    b" ",
    b"\0",
    b"\xff",
    b"\xef\xbb\xbf",
    b"",
]
VALUE = re.compile(rb'"[^"\n]*"|[^,;\t\n:{}\[\]"]+')


def samples():
    files = {path.relative_to(SOURCES).as_posix(): path.read_bytes() for path in sorted(SOURCES.glob("*/*"))}
    saved = {
        name: content if isinstance(content, bytes) else content.encode() for name, content in SAVED.items()
    }
    return files | saved | {"corpus.toml": SETTINGS}


def mutate(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(data) + 1)
        stop, piece = min(len(data), start + rng.choice([0, 1, 1, 8, 200])), rng.choice(PIECES)
        values = list(VALUE.finditer(data))
        match rng.randrange(8):
            case 0:
                stop = len(data)
            case 1:
                piece = data[start:stop] * 2
            case 2:
                piece = rng.randbytes(stop - start)
            case 3 | 4 | 5 | 6 if values:
                # Replacing a whole value often leaves the file well formed, and so reaches further in.
                old = rng.choice(values)
                start, stop = old.span()
                piece = rng.choice([piece, rng.choice(values)[0], b'"%s"' % piece])
        data = data[:start] + piece + data[stop:]
    return data


def check(corpus):
    reviews = corpus.reviews
    assert reviews.columns == [*SCHEMA, *corpus.facets] and reviews.dtypes[: len(SCHEMA)] == SCHEMA.dtypes()
    assert sum(file.rows for file in corpus.files) == len(reviews)
    assert reviews["rating"].drop_nulls().is_between(1, 5).all()
    for row in reviews.iter_rows(named=True):
        assert row["id"] and row["entity"] and any(row[field] for field in TEXTS)
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", "".join(map(str, [*row, *row.values()])))


def fuzz(root, seeds):
    finds, files = [], samples()
    for seed in seeds:
        rng, folder = random.Random(seed), root / str(seed)
        name = rng.choice(list(files))
        folder.mkdir()
        for other in files:
            if Path(other).parent == Path(name).parent != Path() or (name, other) == (
                "corpus.toml",
                "plain.csv",
            ):
                (folder / Path(other).name).write_bytes(files[other])
        (folder / Path(name).name).write_bytes(mutate(files[name], rng))
        try:
            check(load_corpus(folder))
        except InputError as error:
            if not str(error).isprintable():
                finds.append((seed, name, repr(error)))
        except BaseException as error:  # A panic in a compiled library is not an Exception.
            if isinstance(error, KeyboardInterrupt):
                raise
            finds.append((seed, name, traceback.format_exc()))
    return finds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REVIEWTUI_CACHE"] = scratch
        for find in fuzz(Path(scratch), range(int(sys.argv[1]))):
            print(*find)
