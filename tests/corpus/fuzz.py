"""Load mutated and invented files. Anything but a sound corpus or a message is a find.

A longer run than the tests make: python -m tests.corpus.fuzz START STOP [STEP]
"""

import json
import os
import random
import re
import sys
import tempfile
import traceback
from pathlib import Path

from engine.corpus import CorpusOptions, load_corpus, names
from engine.corpus.model import SCHEMA, TEXTS
from engine.errors import InputError
from tests.corpus.helper import SOURCES
from tests.corpus.test_formats import SAVED, as_csv, as_lines

SETTINGS = b"""date_order = "dmy"
only = ["a"]
[columns]
text = "text"
[files."*"]
rating_scale = 5
[analysis]
seed = 1
"""
TOKENS = r"""" "" , ; | { } [ ] : \ null true NaN {} [] [[]] {"":{}} ["a",1] "\ud83d" "\u0000" \u001b -1 1e999
    0/0 99999999999999999999999 * ^.*$ . a.b text rating date id name reviews details line row facet:x literal
    <b> &#0; ٣ ² 好 31/12/99 0000-00-00 column"""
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
NAMES = [name for tiers in names.table()["roles"].values() for tier in tiers for name in tier.split()[:5]]
CELLS = [
    None,
    True,
    0,
    4,
    9,
    4.5,
    10**30,
    float("inf"),
    1700000000,
    "",
    " ",
    "2024-01-02",
    "13/01/2024",
    "\x1b",
    "\ud83d",
    "a\nb",
    '{"a',
    '{"a": 1}',
    "['a']",
    "spam",
    "It is a fine kettle.",
    "屏幕很好",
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


def invent(rng):
    """A well-formed file of familiar names over unlikely values, in any shape."""
    keys = [*rng.sample(NAMES, 5), *rng.sample(TOKENS.split(), 2), "", "text", "reviews", "0"]
    leaves = [*rng.sample(TOKENS.split(), 5), *rng.sample(CELLS, 8)]

    def value(depth):
        kind = rng.random()
        if depth and kind < 0.3:
            return record(depth - 1)
        if depth and kind < 0.5:
            return [value(depth - 1) for _ in range(rng.randrange(4))]
        return rng.choice(leaves)

    def record(depth):
        return {key: value(depth) for key in rng.sample(keys, rng.randrange(8))}

    match rng.randrange(3):
        case 0:
            return "a.json", json.dumps(rng.choice([value, record])(4))
        case 1:
            return "a.jsonl", as_lines([record(rng.randrange(3)) for _ in range(rng.randrange(1, 6))])
    header = rng.sample(keys, rng.randrange(1, 9))
    return "a.csv", as_csv([header, *(rng.choices(leaves, k=len(header)) for _ in range(rng.randrange(8)))])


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
        if seed % 2:
            name, text = invent(rng)
            (folder / name).write_bytes(text.encode(errors="replace"))
        else:
            # A file of reviews brings its metadata, and the settings bring a file to apply to.
            beside = [other for other in files if Path(other).parent == Path(name).parent != Path()]
            for other in ["plain.csv"] if name == "corpus.toml" else beside:
                (folder / Path(other).name).write_bytes(files[other])
            (folder / Path(name).name).write_bytes(mutate(files[name], rng))
        options = CorpusOptions(products=("a",)) if rng.random() < 0.2 else CorpusOptions()
        try:
            check(load_corpus(folder, options))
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
        for find in fuzz(Path(scratch), range(*map(int, sys.argv[1:]))):
            print(*find)
