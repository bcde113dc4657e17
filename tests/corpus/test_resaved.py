"""What a spreadsheet or a script does to a file that passes through it."""

import pytest

from tests.corpus.helper import column
from tests.corpus.test_formats import as_workbook

A, B = "It boils fast, and looks good", "The lid broke off in a week"
SAVED = {
    "thumbs": f"product;review;voted_up\nAria 12;{A};WAHR\nAria 12;{B};FALSCH\n",
    "one row in one cell": f'product,review,rating\n"Aria 12,""{A}"",5"\nAria 12,{B},1\n',
    "line ends": f"product;review;rating\nAria 12;{A}_x000D_;5\nAria 12;{B};1\n",
    "button": f'product;review;rating\nAria 12;"{A}\nRead more";5\nAria 12;{B};1\n',
    "numbered columns": f";0;1;2\n0;Aria 12;{A};5\n1;Aria 12;{B};1\n",
    "ruled": f"| product | review | rating |\n|---|---|---|\n| Aria 12 | {A} | 5 |\n| Aria 12 | {B} | 1 |\n",
    "prefixed": f"Product;Product Review;Product Rating\nAria 12;{A};5\nAria 12;{B};1\n",
    "Polish": f"Produkt;Opinia;Ocena;Odpowiedź\nAria 12;{A};5;We are sorry to hear it\nAria 12;{B};1;\n",
}


@pytest.mark.parametrize("kind", SAVED)
def test_the_same_reviews(kind, folder):
    corpus = folder.read("a.csv", SAVED[kind])
    assert corpus.reviews["entity", "text", "rating"].rows() == [("Aria 12", A, 5), ("Aria 12", B, 1)]
    assert not corpus.warnings


def test_a_lone_text_is_not_split_again(folder):
    assert column(folder.read("a.csv", f'text,rating\n"{A}"\n{B},1\n'), "text") == [A, B]


def test_every_row_in_one_cell(folder):
    rows = ["product,review,rating", f"Aria,{B},1"]
    assert "Text to Columns" in folder.refusal("a.csv", "".join(f'"{row}"\n' for row in rows))
    assert "Text to Columns" in folder.refusal("a.xlsx", as_workbook({"Sheet1": [[row] for row in rows]}))


@pytest.mark.parametrize("rating", ["04. Mai", "04-May", "May-04", "4月5日", "2024-04-05"])
def test_a_rating_turned_into_a_date(rating, folder):
    corpus = folder.read("a.csv", f"text,rating\nHot,{rating}\n")
    assert corpus.reviews["rating", "date"].row(0) == (None, None)
    assert "cannot be read as a rating" in corpus.warnings[0]


def test_rounded_ids_make_no_duplicates(folder):
    corpus = folder.read("a.csv", "review_id;sku;text\n" + "1,23457E+17;8,71235E+12;Good\n" * 2)
    assert column(corpus, "id") == ["a.csv:1", "a.csv:2"]
    assert "rounded the products' ids" in corpus.warnings[0]


def test_an_id_guarded_as_a_formula(folder):
    assert column(folder.read("a.csv", 'id,text\n="007",Hot\n'), "id") == ["007"]
