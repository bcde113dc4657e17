"""The same table, saved in every way that people save one."""

import csv
import gzip
import io
import json
import random
import unicodedata
from datetime import date

import polars as pl
import pytest
import xlsxwriter

from engine.corpus import load_corpus, source
from engine.corpus.formats import delimited
from tests.corpus.helper import column, lines

HEADER = ["id", "entity", "text", "rating", "date"]
ROWS = [
    ["007", "Aria Café", 'It’s quick, quiet and "easy".', "4.5", "2024-01-15"],
    ["010", "Brio", 'Hot coffee.\nLoose lid; 5" wide.', "2", "2024-02-03"],
]
TABLE = [f"{id}|{entity}||{text}|||{rating}|{day}" for id, entity, text, rating, day in ROWS]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def as_workbook(sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "d/m/yy", "strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def as_parquet(records):
    data = io.BytesIO()
    pl.DataFrame(records).write_parquet(data)
    return data.getvalue()


def as_lines(records):
    return "\n".join(map(json.dumps, records))


TYPED = [[*row[:3], float(row[3]), date.fromisoformat(row[4])] for row in ROWS]
SAVED = {
    "plain.csv": as_csv(),
    "crlf.csv": as_csv().replace("\n", "\r\n"),
    "cr.csv": as_csv().replace("\n", "\r"),
    "bars.csv": as_csv(delimiter="|"),
    "decimal-comma.csv": as_csv(delimiter=";").replace("4.5", "4,5"),
    "sep-line.csv": "sep=;\n" + as_csv(delimiter=";"),
    "quoted.CSV": as_csv(quoting=csv.QUOTE_ALL).replace('","', '", "').rstrip(),
    "title.csv": as_csv([["Reviews"], ["Exported", "today"], [], HEADER, ROWS[0], [""] * 5, [" "], ROWS[1]]),
    "spaces.csv": as_csv(
        [[f" {name.upper()} " for name in HEADER], *([f" {c} " for c in row] for row in ROWS)]
    ),
    "trailing.csv": as_csv([HEADER, *([*row, "", ""] for row in ROWS)]),
    "decomposed.csv": unicodedata.normalize("NFD", as_csv()),
    "garbled.csv": as_csv().encode().decode("cp1252"),
    **{f"{name}.csv": as_csv().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "unicode-text.txt": as_csv(delimiter="\t").encode("utf-16"),
    "misnamed.xls": as_csv(delimiter="\t"),
    "packed.tsv.gz": gzip.compress(as_csv(delimiter="\t").encode()),
    "lines.jsonl": "\ufeff" + as_lines(RECORDS).replace("\n", "\r\n\r\n"),
    "array.json": json.dumps(RECORDS, indent=1).encode("utf-16"),
    "array.txt": json.dumps(RECORDS),
    "envelope.json": json.dumps({"result": {"tags": [{"name": "a"}] * 9, "items": RECORDS}}),
    "pages.jsonl": as_lines({"page": 1, "data": {"reviews": [record]}} for record in RECORDS),
    "appended.json": "\n".join(json.dumps([record], indent=1) for record in RECORDS),
    "keyed.json": json.dumps({f"r{number}": record for number, record in enumerate(RECORDS)}),
    "by-column.json": json.dumps({name: dict(enumerate(r[name] for r in RECORDS)) for name in HEADER}),
    "split.json": json.dumps({"columns": HEADER, "index": [0, 1], "data": ROWS}),
    "nan.jsonl": as_lines(record | {"votes": float("nan")} for record in RECORDS),
    "nested-nan.json": json.dumps([{"review": record | {"votes": float("nan")}} for record in RECORDS]),
    "book.xlsx": as_workbook(
        {"About": [["These came from our shop in May."]], "All": [["Reviews"], [], HEADER, *TYPED]}
    ),
    "typed.parquet": as_parquet([dict(zip(HEADER, row, strict=True)) for row in TYPED]),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_another_way(name, folder):
    corpus = folder.read(name, SAVED[name])
    assert (lines(corpus), corpus.skipped, corpus.warnings) == (TABLE, 0, [])


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-16"])
def test_a_short_chinese_file(encoding, folder):
    assert column(folder.read("a.csv", "评论\n屏幕很好\n".encode(encoding)), "text") == ["屏幕很好"]


def test_a_lone_apostrophe_is_not_chinese(folder):
    assert column(folder.read("a.csv", "text\nit’s nice\n".encode("cp1252")), "text") == ["it’s nice"]


@pytest.mark.parametrize(
    "content",
    [
        "text\nGood, but loud\nBroke in a week\n",
        "Good, but loud\nBroke in a week\n",
        '"Good, but loud"\nBroke in a week\n',
        'My reviews\n\nReview\n"Good, but loud"\nBroke in a week',
    ],
)
def test_one_column(content, folder):
    assert column(folder.read("a.csv", content), "text") == ["Good, but loud", "Broke in a week"]


def test_an_inch_mark_in_an_unquoted_cell(folder):
    assert column(folder.read("a.csv", 'text,rating\nA 5" screen,4\nDim,2\n'), "text") == [
        'A 5" screen',
        "Dim",
    ]


def test_a_quotation_mark_never_swallows_rows_of_unquoted_tsv(folder):
    corpus = folder.read("a.tsv", 'text\trating\n"Big\t4\nDim\t2\nJust 5"\t3\n')
    assert column(corpus, "text") == ['"Big', "Dim", 'Just 5"']


@pytest.mark.parametrize(
    "value",
    [
        {"Aria": [{"text": "Hot"}], "Brio": [{"text": "Cold"}]},
        {"Aria": ["Hot"], "Brio": ["Cold"]},
        [
            {"name": "Aria", "description": "A pot", "reviews": [{"text": "Hot"}]},
            {"name": "Brio", "reviews": [{"text": "Cold"}]},
        ],
        [
            {"product": {"name": "Aria", "id": 1}, "text": "Hot"},
            {"product": {"name": "Brio"}, "text": "Cold"},
        ],
        [{"item": "Aria", "text": "Hot", "comments": [{"text": "No"}] * 5}, {"item": "Brio", "text": "Cold"}],
    ],
)
def test_products_in_nested_json(value, folder):
    assert folder.read("a.json", json.dumps(value)).reviews["entity", "text"].rows() == [
        ("Aria", "Hot"),
        ("Brio", "Cold"),
    ]


@pytest.mark.parametrize("count", [1, 2])
def test_half_an_emoji(count, folder):
    line = '{"text": "Hot \\ud83d", "tags": ["\\ud83d"]}\n'
    assert set(column(folder.read("a.json", line * count), "text")) == {"Hot"}


def test_a_product_a_line_of_which_the_first_has_no_reviews(folder):
    products = [{"name": "Aria", "reviews": []}, {"name": "Brio", "reviews": [{"text": "Cold"}]}]
    assert folder.read("a.jsonl", as_lines(products)).reviews["entity", "text"].rows() == [("Brio", "Cold")]


def test_a_sheet_a_product(folder):
    corpus = folder.read("a.xlsx", as_workbook({"Aria": [["text"], ["Hot"]], "Brio": [["Review"], ["Cold"]]}))
    assert corpus.reviews["id", "entity"].rows() == [("a.xlsx:1", "Aria"), ("a.xlsx:2", "Brio")]


def test_lists_of_pros(folder):
    records = [{"text": "Fine", "pros": ["hot", 'a "big" jug'], "cons": []}]
    printed = as_csv([records[0], map(str, records[0].values())])
    for name, content in {
        "a.json": json.dumps(records),
        "b.jsonl": as_lines(records * 2),
        "c.csv": printed,
        "d.parquet": as_parquet(records),
    }.items():
        assert folder.read(name, content).reviews["pros", "cons"].row(0) == ('hot\na "big" jug', "")


def test_a_field_that_first_appears_late(folder, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 64)
    corpus = folder.read(
        "a.jsonl", as_lines([{"text": "Fine"}] * 20 + [{"text": "Hot", "pros": ["hot"], "stars": 4}])
    )
    assert corpus.reviews["pros", "rating"].row(-1) == ("hot", 4)


@pytest.mark.parametrize("seed", range(12))
def test_any_table_survives_any_container(seed, folder, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 4096)
    monkeypatch.setattr(delimited, "_BATCH_CELLS", 30)
    rng = random.Random(seed)
    pieces = [
        "good",
        "lid",
        ",",
        ";",
        '"',
        '""',
        "'",
        "|",
        "\\",
        "{",
        "]",
        "é",
        "屏幕",
        "😀",
        " x ",
        "\ny",
        "=",
        "#",
    ]
    rows = [
        [
            f"{number:04}",
            rng.choice(["A", "B, b"]),
            "so"
            + "".join(rng.choices(pieces, k=rng.randrange(30))).replace("  ", " ").replace(" \n", "\n")
            + ".",
            str(rng.randint(1, 5)),
            str(date.fromordinal(rng.randrange(730_000, 740_000))),
        ]
        for number in range(rng.randrange(1, 60))
    ]
    records = [dict(zip(HEADER, row, strict=True)) for row in rows]
    dialect = {"delimiter": rng.choice(",;\t|"), "lineterminator": rng.choice(["\n", "\r\n"])}
    for name, content in {
        "a.csv": as_csv([HEADER, *rows], **dialect).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])),
        "b.jsonl": as_lines(records),
        "c.json": json.dumps({"reviews": records}),
        "d.xlsx": as_workbook({"Sheet1": [HEADER, *rows]}),
    }.items():
        corpus = load_corpus(folder.write(name, content))
        assert lines(corpus) == [f"{a}|{b}||{c}|||{d}|{e}" for a, b, c, d, e in rows], name
