import json

import pytest
from typer.testing import CliRunner

from engine.errors import InputError
from engine.segments.procedure import PUBLISHED
from reviewtui.cli import app
from tests.helpers import write_corpus
from tests.segments.lexicon import install

REVIEWS = [{"text": "The coffee is good."}, {"text": "The handle is bad."}]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    install(tmp_path / "nltk", monkeypatch)
    (tmp_path / "corpus").mkdir()
    return write_corpus(tmp_path / "corpus", REVIEWS)


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def evaluated(folder, *words):
    return json.loads(run("eval", folder, "--format", "json", *words).stdout)


def write(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def test_a_reference_file_gives_every_row(folder):
    kettle = {
        "entity": "Kettle",
        "pros": ["Coffee is good!", "coffee is good", "Cheap, too"],
        "cons": ["handles are bad"],
    }
    write(folder / "reference.jsonl", kettle, {"entity": "Toaster", "pros": ["fast"]})
    result = evaluated(folder, "--seeds", 2, "--seed", 4, "--procedure", "SEN+SW")
    assert (result["seeds"], result["reference"]) == ([4, 5], {"entities": 1, "pros": 2, "cons": 1})
    assert list(result["procedures"]) == [*PUBLISHED, "default", "SEN+SW"]
    assert "1 of its products" in result["notes"][0]
    pros = {"Ps": 1, "Rs": 1, "Pe": 1, "Re": 0.5, "P": 1, "R": 0.75, "F": 0.8571, "segments": 1}
    assert result["procedures"]["AW+SEN+SW"]["pros"] == result["patterns"]["3"]["pros"] == pros
    assert result["procedures"]["Baseline+SWN"]["cons"]["Rs"] == 0.5
    assert [result["patterns"][number]["pros"]["segments"] for number in "12345"] == [0, 0, 1, 0, 0]


def test_the_reviewers_lists_are_the_reference_and_never_the_input(folder):
    write_corpus(folder, [REVIEWS[0] | {"pros": "Great timer, nice spout.\nCheap", "cons": "Nothing really"}])
    result = evaluated(folder)
    assert result["reference"] == {"entities": 1, "pros": 3, "cons": 0}
    assert {row["pros"]["Rs"] for row in result["procedures"].values()} == {0}


def test_labelled_sentences_score_the_classifiers(folder, tmp_path):
    opinions = [{"opinion": "good", "polarity": "positive"}, {"opinion": "flimsy", "polarity": "negative"}]
    labelled = write(
        tmp_path / "labels.jsonl",
        {"text": "The coffee is good but the lid is flimsy.", "opinions": opinions},
        {"text": "The handle is bad.", "polarity": "negative"},
        {"text": "It is a kettle.", "polarity": "neutral"},
    )
    rows = evaluated(folder, "--labelled", labelled)["classifiers"]
    assert rows["SEN"] == {"pros": {"accuracy": 1, "phrases": 1}, "cons": {"accuracy": 0.5, "phrases": 2}}
    assert rows["SWN"]["cons"] == {"accuracy": 1, "phrases": 2}


def test_a_folder_of_labelled_sentences_alone(tmp_path):
    write(
        tmp_path / "gold.jsonl",
        {"text": "Bad lid.", "polarity": "negative"},
        {"text": "Bad tea.", "polarity": "negative"},
    )
    assert evaluated(tmp_path)["classifiers"]["SEN"] == {"cons": {"accuracy": 1, "phrases": 2}}


def test_tables_and_markdown_show_the_same_figures_and_do_without_swn(folder, monkeypatch):
    install(folder / "absent", monkeypatch, None)
    write(folder / "reference.jsonl", {"entity": "Kettle", "pros": ["good coffee"], "cons": ["bad handle"]})
    table, markdown = run("eval", folder), run("eval", folder, "--format", "md").stdout
    assert "sentiwordnet" in table.stderr
    assert "SWN" not in table.stdout
    [row] = [line.split() for line in table.stdout.splitlines() if line.strip().startswith("AW+SEN+SW")]
    assert row[1:8] == ["33.3", "66.7", "100.0", "100.0", "66.7", "83.3", "74.1"]
    assert row in [line.replace("|", " ").split() for line in markdown.splitlines()]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("other.md", "", "nothing to compare with"),
        ("reference.jsonl", '\n{"entity": "Kettle", "pros": "fast"}', "reference.jsonl, line 2"),
        ("reference.jsonl", '{"entity": "Kettle"', "line 1"),
        ("reference.jsonl", '{"entity": "Toaster", "pros": ["fast"]}', 'such as "Kettle"'),
        ("gold.jsonl", '{"text": "Fine.", "polarity": 1}', "gold.jsonl, line 1"),
        ("gold.jsonl", '{"text": "Fine.", "opinions": []}', "no sentence"),
        ("reviews.jsonl", '{"entity": "Kettle", "pros": "fast", "cons": "loud"}', "no text"),
    ],
)
def test_bad_input_is_named(folder, name, content, message):
    (folder / name).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        run("eval", folder)


def test_topics(folder):
    text = run("topics", folder, "--topics", 1).stdout
    assert "1. coffee, handle · 100% of the talk, 50% positive\n" in text
    assert "   positive  good\n   negative  bad\n" in text
    assert (
        json.loads(run("topics", folder, "--topics", 1, "--format", "json").stdout)["topics"][0]["share"] == 1
    )
