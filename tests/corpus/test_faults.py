"""Bad files get a message that says where; a bad cache gets a fresh parse."""

import gzip
import io
import os
import random
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
import xlsxwriter

from engine import cache
from engine.corpus import limits, load_corpus, reviews
from engine.errors import Cancelled, InputError
from tests.corpus.fuzz import fuzz
from tests.corpus.helper import column
from tests.corpus.test_formats import SAVED

GOOD = '{"text": "Hot"}\n'


def far_apart():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1000000", "stray")
    return data.getvalue()


BAD = {
    "empty.csv": (b"", "is empty"),
    "blank.json": (b" \n\n", "is empty"),
    "header.csv": ("text,rating\n", "has no rows"),
    "nothing.json": ("[]", "has no rows"),
    "stars.csv": ("text,rating\n,5\n", "1 with no text"),
    "numbers.csv": ("a,b\n1,2\n", 'among "a", "b"'),
    "unassigned.csv": ("a\u0a00,b\n1,2\n", 'among "a", "b"'),
    "report.md": ("# Reviews\n", "not a table"),
    "page.csv": ("<!DOCTYPE html><p>Sign in", "web page"),
    "zeros.csv": (bytes(range(256)) * 4 + bytes(500), "not text"),
    "noise.txt": (random.Random(0).randbytes(5000), "not text"),
    "cut.csv.gz": (gzip.compress(b"text\nHot\n" * 50)[:-12], "cut short"),
    "cut-quote.csv": ('text,rating\nHot,5\n"Cold and\nlou', "line 3: a quoted cell"),
    "cut-row.csv": ("text,rating,date\nHot,5,2024-01-02\nCol", "line 3: the last row is incomplete"),
    "open-quote.csv": ('rating,text\n5,"Hot\n4,Fine\n1,"Cold"\n', "line 2: a quoted cell"),
    "ragged.csv": ('text,rating\n"Hot\ntea",5\nCold, loud,1\n', "line 4: the row has 3 cells"),
    "cut.jsonl": (GOOD + "\n" + GOOD + '{"text": "Co', "line 4: the JSON breaks off"),
    "bad.jsonl": (GOOD + "{text: 1}\n" + GOOD, "line 2: this is not valid JSON"),
    "mixed.jsonl": (GOOD + "3\n", "line 2: this line is not a JSON object"),
    "cut.json": ('[\n{"text": "Hot"},\n{"text":', "line 3: the JSON breaks off"),
    "cut.xlsx": (far_apart()[:900], "damaged workbook"),
    "cut.parquet": (b"PAR1" + bytes(50), "damaged"),
    "deep.json": ("[" * 100_000, "nested deeper"),
    "deep.jsonl": (GOOD + '{"a":' * 100_000 + "1" + "}" * 100_000, "line 2: the JSON is nested deeper"),
    "long.txt": ("Hot\n" + "a" * (limits.REVIEW_CHARACTERS + 1), "line 2: a review is longer"),
    "long.json": ('[{"text": "%s"}]' % ("a" * (limits.REVIEW_CHARACTERS + 1)), "row 1: a review is longer"),
    "wide.csv": ("text" + ",a" * limits.COLUMNS + "\n", "2,000 columns"),
    "stray.xlsx": (far_apart(), "stray cells"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_files(name, folder):
    content, complaint = BAD[name]
    message = folder.refusal(name, content)
    assert message.startswith(name) and complaint in message and "\n" not in message


def test_damaged_parquet_gives_only_our_message(folder, capfd):
    def panics(data):
        try:
            pl.read_parquet(data)
        except BaseException as error:
            return isinstance(error, pl.exceptions.PanicException)

    whole = SAVED["typed.parquet"]
    flips = (whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in range(4, len(whole)))
    damaged = next(filter(panics, flips), whole[:-9])
    capfd.readouterr()
    assert "damaged" in folder.refusal("a.parquet", damaged)
    assert capfd.readouterr() == ("", "")


def test_missing_and_empty_folders(folder):
    with pytest.raises(InputError, match="no file or folder"):
        load_corpus(folder.path / "absent")
    with pytest.raises(InputError, match="has no reviews"):
        folder.load()


def test_one_damaged_file_stops_a_folder(folder):
    folder.write("a.jsonl", GOOD)
    folder.write("b.jsonl", GOOD + GOOD[:9])
    with pytest.raises(InputError, match=r"b\.jsonl, line 2"):
        folder.load()


def test_the_limits_on_size(folder, monkeypatch):
    monkeypatch.setattr(limits, "unpacked_bytes", lambda packed: 10**6)
    monkeypatch.setattr(limits, "REVIEWS", 2)
    assert "--only" in folder.refusal("a.jsonl", GOOD * 3)
    assert "unpacks to more than" in folder.refusal("a.txt.gz", gzip.compress(b"Hot\n" * 10**6))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * 10**6))
    assert "unpacks to more than" in folder.refusal("a.xlsx", data.getvalue())


@pytest.mark.parametrize("unit", ["word ", "a", "<", "<!--", "&", "[[ASIN:", "a@", "\x1b]", "好"])
def test_a_long_review_is_kept(unit, folder):
    assert len(folder.read("a.txt", "Hot " + unit * (50_000 // len(unit))).reviews) == 1


def test_mutated_files_never_crash(tmp_path):
    assert fuzz(tmp_path, range(80)) == []


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that were parsed rather than found in the cache."""
    names, read = [], reviews.read_batches
    monkeypatch.setattr(
        reviews, "read_batches", lambda source, wanted: names.append(source.name) or read(source, wanted)
    )
    return names


def test_only_a_new_file_is_parsed(folder, parsed):
    folder.write("b.jsonl", GOOD)
    before = folder.load()
    folder.write("a.csv", "text\nCold\n")
    after = folder.load()
    assert parsed == ["b.jsonl", "a.csv"]
    assert after.files[1].digest == before.files[0].digest and after.digest != before.digest


def test_a_digest_follows_the_rows_that_another_file_displaces(folder):
    folder.write("b.csv", "id,entity,text\n1,A,Hot\n2,A,Cold\n")
    before = folder.load().files[0].digest
    folder.write("a.csv", "id,entity,text\n1,A,Hot\n")
    assert folder.load().files[1].digest != before


def test_a_change_that_keeps_the_size_and_time_is_seen(folder):
    path = folder.write("a.jsonl", GOOD)
    folder.load()
    status = path.stat()
    path.write_text(GOOD.replace("Hot", "Wet"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert column(folder.load(), "text") == ["Wet"]


def test_a_file_that_changes_while_it_is_read_is_not_cached(folder, monkeypatch):
    folder.write("a.jsonl", GOOD)
    read = reviews.read_batches
    monkeypatch.setattr(
        reviews, "read_batches", lambda *given: folder.write("a.jsonl", GOOD * 2) and read(*given)
    )
    with pytest.raises(InputError, match="changed while"):
        folder.load()
    assert cache.size() == 0


def test_a_damaged_entry_is_a_miss(folder):
    folder.write("a.jsonl", GOOD)
    expected = folder.load()
    (entry,) = cache.folder().iterdir()
    whole, rng = entry.read_bytes(), random.Random(0)
    flips = (
        whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in rng.sample(range(len(whole)), 15)
    )
    for damaged in (b"", whole[:-30], whole.replace(b"Hot", b"Wet"), *flips):
        entry.write_bytes(damaged)
        corpus = folder.load()
        assert corpus.reviews.equals(expected.reviews) and corpus.files == expected.files


def test_several_at_once(folder):
    folder.write("a.jsonl", GOOD * 500)
    with ThreadPoolExecutor(4) as pool:
        assert {(c.digest, len(c.reviews)) for c in pool.map(lambda _: folder.load(), range(8))} == {
            (folder.load().digest, 500)
        }


def test_progress_and_cancelling(folder):
    def cancel(share):
        if share > 0.6:
            raise Cancelled

    folder.write("a.jsonl", GOOD * 2)
    folder.write("b.jsonl", GOOD * 2)
    with pytest.raises(Cancelled):
        load_corpus(folder.path, progress=cancel)
    shares = []
    assert len(load_corpus(folder.path, progress=shares.append).reviews) == 4
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)


def test_what_is_left_out_of_long_rows_is_not_in_the_cache(folder):
    rows = (
        f"Write to private{n}@example.com about the lid,Private Person Number {n},kettle,ok"
        for n in range(50)
    )
    folder.read(
        "a.csv", "\n".join(["text,author,product,status", *rows, "A private matter for nobody,x,kettle,spam"])
    )
    assert not re.search(rb"(?i)private", next(cache.folder().iterdir()).read_bytes())
