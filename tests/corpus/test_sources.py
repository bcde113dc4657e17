"""An invented export in the shape of each source, against the table that it must give."""

import gzip
import re
import tomllib

import pytest

from engine import cache
from engine.corpus import CorpusOptions, load_corpus
from engine.errors import InputError
from tests.corpus.helper import SOURCES, column, lines

EXPECTED = tomllib.loads((SOURCES / "expected.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("source", sorted(path.name for path in SOURCES.iterdir() if path.is_dir()))
def test_source(source, folder):
    expected = EXPECTED[source]
    for _ in ("parsed", "cached"):
        corpus = load_corpus(SOURCES / source)
        assert lines(corpus) == expected["reviews"]
        assert list(corpus.facets) == expected.get("facets", [])
        assert corpus.files[0].skipped == expected.get("skipped", {})
        assert not corpus.warnings
    # In the fixtures, all that is personal says "private" and every reply says "sorry".
    stored = b"".join(path.read_bytes() for path in cache.folder().iterdir())
    assert stored and not re.search(rb"(?i)private|192\.0\.2|sorry", stored)


def test_one_file_finds_the_metadata_beside_it(folder):
    for path in (SOURCES / "amazon-2023").iterdir():
        folder.write(f"{path.name}.gz", gzip.compress(path.read_bytes()))
    corpus = load_corpus(folder.path / "Appliances.jsonl.gz")
    assert column(corpus, "entity") == ["Aria Kettle", "Brio Drip Coffee Maker"]
    (sheet,) = corpus.sheets
    assert sheet.product == "Aria Kettle"
    assert (("Capacity",), "1.7 Liters") in sheet.specs
    yelp = load_corpus(SOURCES / "yelp" / "yelp_academic_dataset_review.json")
    assert lines(yelp) == EXPECTED["yelp"]["reviews"]


@pytest.mark.parametrize(
    ("source", "only", "products"),
    [
        ("amazon-2023", ("maker COFFEE",), ["Brio Drip Coffee Maker"]),
        ("amazon-2023", ("B000000001",), ["Aria Kettle"]),
        ("amazon-2023", ("kettle", "coffee"), ["Aria Kettle", "Brio Drip Coffee Maker"]),
        ("yotpo", ("iris",), ["Iris Bag"]),
        ("lines", ("kettle",), ["kettle", "kettle"]),
    ],
)
def test_only_some_products(source, only, products):
    corpus = load_corpus(SOURCES / source, CorpusOptions(products=only))
    assert column(corpus, "entity") == products
    whole = load_corpus(SOURCES / source)
    assert len(corpus.reviews) + corpus.skipped == len(whole.reviews) + whole.skipped


def test_a_filter_that_matches_nothing_says_where_names_come_from():
    with pytest.raises(InputError, match=r'matches "novel".*metadata file'):
        load_corpus(SOURCES / "amazon-2014", CorpusOptions(products=("novel",)))


def test_a_few_rows_of_a_known_source_need_no_settings(folder):
    header, row = (SOURCES / "booking" / "Hotel_Reviews.csv").read_text().splitlines()[:2]
    assert lines(folder.read("Hotel_Reviews.csv", f"{header}\n{row}\n")) == EXPECTED["booking"]["reviews"][:1]
