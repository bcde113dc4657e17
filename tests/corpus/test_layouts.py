"""What people put above, below and between the rows of a table."""

import json

import pytest

from engine.corpus.sheets import load_sheets
from tests.corpus.helper import column
from tests.corpus.test_formats import as_workbook

TEXTS = ["It boils fast, and looks good", "The lid broke off in a week", "Too loud, too slow, too dear"]
ROWS = [["Aria", text, str(stars), f"2024-01-2{stars}"] for stars, text in zip((5, 1, 3), TEXTS, strict=True)]
READ = [(text, float(stars), day) for _, text, stars, day in ROWS]


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def read(corpus):
    return [(text, rating, str(day)) for text, rating, day in corpus.reviews["text", "rating", "date"].rows()]


HEADERLESS = {
    "plain.csv": (joined(ROWS), 0),
    "plain.txt": (joined(ROWS), 0),
    "metadata.csv": ("# Exported: 2025-03-02\n# Source: shop\n" + joined(ROWS), 2),
    "title.csv": ("Reviews,,,\n,,,\nExported on,2025-03-02\n" + joined(ROWS), 2),
    "spaces.csv": (joined(ROWS, ", "), 0),
    "quoted-spaces.csv": (joined([[a, f'"{text}"', *rest] for a, text, *rest in ROWS], ", "), 0),
    "emptied.csv": (joined([["", *row[1:]] for row in ROWS]), 0),
    "text-first.csv": ("Our kettles\n" + joined([row[1:] for row in ROWS], ", "), 1),
    "trailing.csv": (joined(ROWS, end=",\n"), 0),
    "total.csv": (joined([*ROWS, ["Total", "", "9", ""]]), 1),
    "title.xlsx": (as_workbook({"Sheet1": [["Our kettles"], [], *ROWS]}), 1),
    "notes.xlsx": (as_workbook({"Read me": [["These came from our shop in May."]], "Sheet2": ROWS}), 0),
    "grid.json": (json.dumps([[a, text, int(stars), day] for a, text, stars, day in ROWS]), 0),
}


@pytest.mark.parametrize("name", HEADERLESS)
def test_a_table_with_no_header(name, folder):
    content, skipped = HEADERLESS[name]
    corpus = folder.read(name, content)
    assert (read(corpus), corpus.skipped, corpus.warnings) == (READ, skipped, [])


def test_most_texts_hold_unquoted_commas(folder):
    rows = [*[ROWS[0]] * 9, ROWS[1]]
    assert read(folder.read("a.csv", joined(rows))) == [*[READ[0]] * 9, READ[1]]


@pytest.mark.parametrize("separator", [",", ", "])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_every_text_holds_unquoted_commas(count, separator, folder):
    texts = [
        "Worked for a few months, now it is dead",
        "I like the lid, but the handle of it gets far too hot, and it drips",
        "It came on time, I am glad to say",
    ][:count]
    corpus = folder.read("a.csv", joined([["Aria", text, "4", "2024-01-25"] for text in texts], separator))
    assert read(corpus) == [(text, 4, "2024-01-25") for text in texts]
    assert column(folder.read("a.csv", "\n".join(texts)), "text") == texts


def test_words_left_unread_for_want_of_a_header_are_told(folder):
    (warning,) = folder.read("a.csv", f"Great kettle, {TEXTS[1]}, 4\n").warnings
    assert all(part in warning for part in ("a.csv", '"column 1"', "quotes", "--entity-column"))


def test_no_other_column_stands_in_for_an_emptied_text(folder):
    content = joined([[product, "", *rest] for product, _, *rest in ROWS])
    assert "no column of review text" in folder.refusal("a.csv", content)


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("above", ["", "Our kettle\n\n", "# Source: shop\n", "Our kettle\nReview\n"])
def test_lines_of_prose(name, above, folder):
    texts = ["Recommended", *TEXTS, "Generated a lot of heat in 2023", "Average"]
    assert column(folder.read(name, above + "\n".join(texts)), "text") == texts


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "line",
    ["I like the lid, body, rating, price and all.", "Cheap;1;2;3;4", '5" wide, 1,000 W', "很好,很快,5"],
)
def test_a_line_of_prose_that_resembles_a_row(name, line, folder):
    texts = [TEXTS[1], line, "Fine", "It works", TEXTS[0]]
    assert column(folder.read(name, "\n".join(texts)), "text") == texts


def test_totals_and_captions_are_counted_and_do_not_set_the_scale(folder):
    rows = [
        ["text", "rating"],
        ["Hot", "5"],
        ["Total rubbish", "1"],
        ["Total", "6"],
        ["Exported on 2 May 2024"],
    ]
    corpus = folder.read("a.csv", joined(rows))
    assert corpus.reviews["text", "rating"].rows() == [("Hot", 5), ("Total rubbish", 1)]
    assert corpus.files[0].skipped == {"with a total or a note on the file": 2}


def test_a_first_review_that_lacks_its_values_is_no_second_header(folder):
    content = "text,rating,date,votes\nHot,n/a,,\nCold,2,2024-01-02,1\nLoud,3,2024-01-03,4\n"
    assert column(folder.read("a.csv", content), "text") == ["Hot", "Cold", "Loud"]


def test_a_name_merged_over_its_reviews(folder):
    corpus = folder.read("a.csv", "product,text\nAria,Hot\n,Cold\nBrio,Loud\n,Wet\n")
    assert column(corpus, "entity") == ["Aria", "Aria", "Brio", "Brio"]
    corpus = folder.read("a.csv", "product,text\nAria,Hot\n,Cold\nAria,Loud\n,Wet\n")
    assert column(corpus, "entity") == ["Aria", "a", "Aria", "a"]


def test_a_name_on_a_row_above_its_reviews(folder):
    rows = [["Review", "Stars", "Date"], ["Aria"], ["Hot", *ROWS[0][2:]], ["Brio"], ["Cold", *ROWS[1][2:]]]
    for name, content in {"a.csv": joined(rows), "a.xlsx": as_workbook({"Sheet1": rows})}.items():
        assert folder.read(name, content).reviews["entity", "text"].rows() == [
            ("Aria", "Hot"),
            ("Brio", "Cold"),
        ]
    assert folder.read("a.csv", joined(rows)).files[0].skipped == {"naming a product": 2}
    assert len(folder.read("a.csv", joined(rows[:3])).reviews) == 2


WIDE = "Name,Weight,Height,Cord\nAria,2 kg,30 cm,1 m\nBrio,3 kg,25 cm,2 m\n"
BARE = "Aria,2,30,1 m\nBrio,3,25,2 m\n"
SHEETS = {
    "total": WIDE + "Total,5,55,\nAverage,2.5,27.5,\n",
    "units": "Name,Weight,Height,Cord\n,kg,(cm),-\n" + BARE,
    "labelled units": "Name,Weight,Height,Cord\nUnit,kg,cm,\n" + BARE,
    "captions": "Our range,,,\nExported on,2025-03-02,,\n" + WIDE.replace("\n", ",\n"),
    "spaces": WIDE.replace(",", ", ").replace("2 kg", '"2 kg"'),
    "bars": "sep=|\n" + WIDE.replace(",", "|"),
    "empty groups": "Details,Values,,\n" + WIDE,
    "turned": "Feature,Unit,Aria,Brio,Total\nWeight,kg,2,3,5\nHeight,cm,30,25,55\nCord,m,1,2,3\n",
    "names last": "Aria,Brio,Feature\n2 kg,3 kg,Weight\n30 cm,25 cm,Height\n1 m,2 m,Cord\n",
    "names last, no corner": "Aria,Brio,\n2 kg,3 kg,Weight\n30 cm,25 cm,Height\n1 m,2 m,Cord\n",
    "names last, any corner": "Aria,Brio,Name\n2 kg,3 kg,Weight\n30 cm,25 cm,Height\n1 m,2 m,Cord\n",
    "names and units last": "Aria,Brio,Unit,Spec\n2,3,kg,Weight\n30,25,cm,Height\n1,2,m,Cord\n33,30,,Total\n",
    "names first, any corner": "Merkmal,Aria,Brio\nWeight,2 kg,3 kg\nHeight,30 cm,25 cm\nCord,1 m,2 m\n",
    "products last": "Weight,Height,Cord,Name\n2 kg,30 cm,1 m,Aria\n3 kg,25 cm,2 m,Brio\n",
}


def sheets_of(folder, content):
    sheets, problems = load_sheets(folder.write("specs/a.csv", content).parent)
    assert not problems
    return [(sheet.labels, sheet.specs) for sheet in sheets]


@pytest.mark.parametrize("kind", SHEETS)
def test_a_wide_spec_sheet(kind, folder):
    expected = sheets_of(folder, WIDE)
    assert expected[1] == (("Brio",), ((("Weight",), "3 kg"), (("Height",), "25 cm"), (("Cord",), "2 m")))
    assert sheets_of(folder, SHEETS[kind]) == expected


@pytest.mark.parametrize(
    "header",
    [
        ",Body,,Power\nName,Weight,Height,Cord",
        "Name,Body,,Power\n,Weight,Height,Cord",
        "Product,Body,Body,Power\nName,Weight,Height,Cord",
    ],
)
def test_the_upper_row_of_a_spec_sheets_header_gives_headings(header, folder):
    (labels, specs), _ = sheets_of(folder, f"{header}\n,kg,cm,\n{BARE}")
    assert labels == ("Aria",)
    assert specs == ((("Body", "Weight"), "2 kg"), (("Body", "Height"), "30 cm"), (("Power", "Cord"), "1 m"))


def test_a_product_described_in_words_is_neither_header_nor_units(folder):
    found = sheets_of(folder, "Name,Colour,Lid\nAria,red,steel\nBrio,blue,glass\n")
    assert [labels for labels, _ in found] == [("Aria",), ("Brio",)]
