import json

import pytest

from engine.errors import InputError
from engine.settings import Settings
from tests.corpus.helper import column

LONG = "It brews a full pot in five minutes and never drips"
SHEET = json.dumps({"Weight": "2 kg", "Capacity": "12 cups"})


def test_a_file_a_product_and_nothing_else(folder):
    folder.write("aria.csv", "text\nHot\n")
    folder.write("2024/brio/reviews.txt", "Cold\n")
    folder.write("cove\x1b[31m.txt", "Loud\n")
    for name in (
        "SOURCE.md",
        "README.txt",
        "gold.jsonl",
        "gold-merge.jsonl",
        "reference.jsonl",
        ".x.csv",
        "~$a.xlsx",
        "a.png",
    ):
        folder.write(name, '{"text": "not a review"}')
    folder.write("summary.json", "")
    corpus = folder.load()
    assert column(corpus, "entity") == ["brio", "aria", "cove"]
    assert [(file.name, file.rows) for file in corpus.files] == [
        ("2024/brio/reviews.txt", 1),
        ("aria.csv", 1),
        ("cove.txt", 1),
    ]
    assert corpus.passed_over["summary.json"] == "is empty"
    assert not corpus.warnings


def test_a_table_without_reviews_is_passed_over_aloud(folder):
    folder.write("a.csv", "text\nHot\n")
    folder.write("sales.csv", "month,units\n1,20\n")
    (warning,) = folder.load().warnings
    assert warning.startswith("sales.csv has no column of review text")


def test_duplicates(folder):
    chinese = "屏幕非常清晰运行速度很快电池也很耐用"
    rows = [
        f"1,A,{LONG}",
        f"2,A,{LONG}",
        f"3,B,{LONG}",
        "4,A,Fine",
        "5,A,Fine",
        "4,A,Fine",
        f"6,A,{chinese}",
        "7,A,很好用",
    ]
    folder.write("a.csv", "\n".join(["id,entity,text", *rows]))
    folder.write("b.csv", f"id,entity,text\n8,a,{chinese}\n9,A,很好用\n")
    corpus = folder.load()
    assert column(corpus, "id") == list("1345679")
    assert [(file.rows, file.skipped) for file in corpus.files] == [
        (6, {"duplicates": 2}),
        (1, {"duplicates": 1}),
    ]


@pytest.mark.parametrize(
    ("texts", "kept"), [([LONG], 1), ([LONG] * 50, 1), (["Fine"] * 50, 50), (["😀👍", "💩"], 2)]
)
def test_odd_corpora_load(texts, kept, folder):
    assert len(folder.read("a.csv", "\n".join(["text", *texts])).reviews) == kept


def test_pasted_pages_and_replies_are_counted(folder):
    corpus = folder.read("a.csv", "text,type\nHot,review\ntext,type\nThanks,reply\n")
    assert corpus.files[0].skipped == {"repeating the header": 1, "marked as a reply": 1}


def test_a_few_low_marks_beside_marks_out_of_ten(folder):
    folder.write("a.csv", "text,score\nHot,9\nFine,7\n")
    folder.write("b.csv", "text,score\nCold,4\n")
    with pytest.raises(InputError, match=r"b\.csv.*out of 5, or out of 10"):
        folder.load()
    folder.write("corpus.toml", '[files."b.*"]\nrating_scale = 10')
    assert column(folder.load(), "rating") == [4.5, 3.5, 2]


def test_sheets_alone_and_with_products(folder):
    folder.write("specs/aria.json", SHEET)
    folder.write("specs/other.json", SHEET)
    assert (len(folder.load().reviews), len(folder.load().sheets)) == (0, 2)
    folder.write("a.csv", "entity,text\nAria,Hot\nBrio,Cold\n")
    before = folder.load()
    assert [sheet.product for sheet in before.sheets] == ["Aria", None]
    folder.write("corpus.toml", '[sheets]\n"other.json" = "Brio"\n"gone.json" = "Brio"')
    after = folder.load()
    assert [sheet.product for sheet in after.sheets] == ["Aria", "Brio"]
    assert after.digest != before.digest
    assert "gone.json" in after.warnings[0]


def test_settings_and_what_overrides_them(folder):
    folder.write("a.csv", "A,B,day,mark\nAria,Hot,01/02/2024,4\nBrio,Cold,01/03/2024,2\n")
    folder.write("old/b.csv", "text\nStale\n")
    settings = """version = 1
        date_order = "dmy"
        rating_scale = 10
        only = ["aria"]
        ignore = ["old"]
        columns = { text = "B", entity = "A", rating = "mark" }
        analysis = { topics = 3, procedure = "SEN" }"""
    folder.write("corpus.toml", settings.encode("utf-8-sig"))
    corpus = folder.load()
    assert [
        (text, rating, day.month) for text, rating, day in corpus.reviews["text", "rating", "date"].rows()
    ] == [("Hot", 2, 2)]
    assert corpus.settings == Settings(topics=3, procedure="SEN")
    assert column(folder.load(products=("brio",), rating_scale=5), "rating") == [2]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("version = 2\nnovelty = 1", "format version 2"),
        ("\ndate_order = dmy", "line 2"),
        ('date_order = "ymd"', '"dmy" or "mdy"'),
        ('[colums]\ntext = "a"', "Did you mean columns"),
        ('[columns]\nwho = "a"', "columns.who"),
        ('only = "kettle"', "only must be a list"),
        ("[analysis]\ntopics = true", "analysis.topics must be a whole number"),
        ("[analysis]\ntopics = 0", "topics must be 1 or more"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_in_settings(settings, complaint, folder):
    folder.write("corpus.toml", settings)
    message = folder.refusal("a.csv", "text\nHot\n")
    assert message.startswith("corpus.toml") and complaint in message
