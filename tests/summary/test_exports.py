"""To accept a deliberate change to the golden files, run with UPDATE_GOLDEN=1 and read the diff."""

import csv
import io
import json
import os
import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from engine.errors import InputError, UsageError
from engine.summary.exports import check_target, render, save
from engine.summary.exports.markdown import escaped
from engine.summary.summarise import summarise
from reviewtui.cli import app
from tests.summary.sample import ARIA, BRIO, ODD, PHONE, sample

GOLDEN = Path(__file__).parent / "golden"
MARKDOWN = MarkdownIt("gfm-like")
PIECES = [
    *"\\`*_[]()<>|~#$&!:/.@-+= \n好",
    "a",
    "1",
    "com",
    "amp;",
    "http://",
    "www.",
    "a@b.co",
    "<b>",
    "](",
    "```",
]


@pytest.mark.parametrize(
    "name", ["report.md", "report.json", "report.csv", "comparison.md", "comparison.csv"]
)
def test_golden(name):
    kind, format = name.split(".")
    is_comparison = kind == "comparison"
    text = render(
        summarise(sample(), [ARIA, BRIO, *[PHONE][is_comparison:]], comparison=is_comparison), format
    )
    if os.environ.get("UPDATE_GOLDEN"):
        (GOLDEN / name).write_text(text, encoding="utf-8")
    assert text == (GOLDEN / name).read_text(encoding="utf-8")


def test_json_keeps_the_contract():
    aria = json.loads(render(summarise(sample(), top=1), "json"))["entities"][0]
    assert (aria["name"], aria["reviews"], aria["rating"], aria["more_cons"]) == (ARIA, 60, 3.85, 2)
    assert (
        aria["cons"][0].items() >= {"text": "flimsy lid", "feature": ["Carafe", "Lid"], "reviews": 15}.items()
    )
    assert aria["features"][0]["name"] == "Carafe"


@pytest.mark.parametrize("seed", range(4))
def test_any_text_stays_text_in_a_markdown_table(seed):
    rng = random.Random(seed)
    for _ in range(250):
        text = "".join(rng.choices(PIECES, k=rng.randrange(1, 9)))
        tokens = MARKDOWN.parse(f"| {escaped(text)} | end |\n| --- | --- |")
        cell, end = (token.children for token in tokens if token.type == "inline")
        assert {token.type for token in cell} <= {"text", "code_inline"}, text
        assert ["".join(t.content for t in each) for each in (cell, end)] == [" ".join(text.split()), "end"]


@pytest.mark.parametrize("comparison", [False, True])
def test_a_report_has_no_link_image_or_html(comparison):
    html = MARKDOWN.render(render(summarise(sample(), [ODD, ARIA], comparison=comparison), "md"))
    assert not any(tag in html for tag in ("<a ", "<img", "<i>"))
    assert "[b]Cove[/url] &lt;i&gt;|=1</t" in html


def test_no_csv_cell_is_a_formula_and_numbers_stay_numbers():
    rows = list(csv.DictReader(io.StringIO(render(summarise(sample(), [ODD, ARIA]), "csv"))))
    assert (rows[0]["text"], rows[0]["quote"][:2]) == ("'=cmd|[/b]", "'=")
    assert next(row["rating_difference"] for row in rows if row["text"] == "leaks") == "-2.85"


def test_a_csv_file_with_chinese_is_marked_for_excel(tmp_path):
    save(summarise(sample(), [PHONE]), "csv", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b'\xef\xbb\xbf"entity"')


@pytest.mark.parametrize(
    "name", ["reviews.csv", "link.csv", "specs/a.md", "specs", "missing/a.md", "x" * 300]
)
def test_an_export_never_goes_over_the_corpus_or_nowhere(tmp_path, name):
    (tmp_path / "specs").mkdir()
    (tmp_path / "reviews.csv").touch()
    (tmp_path / "link.csv").symlink_to("reviews.csv")
    with pytest.raises(InputError):
        check_target(tmp_path / name, sample(tmp_path).corpus)


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "out.md").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save(summarise(sample()), "md", path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.fixture
def export(monkeypatch, tmp_path):
    analysis = sample(tmp_path)
    monkeypatch.setattr("reviewtui.commands.export.open_corpus", lambda *_: analysis.corpus)
    monkeypatch.setattr("reviewtui.commands.export.analysed", lambda _: analysis)
    return lambda *options: CliRunner().invoke(
        app, ["export", str(tmp_path), *options], catch_exceptions=False
    )


def test_the_command_filters_sorts_and_takes_the_format_from_the_file(export, tmp_path):
    options = "-e aria --stars 1-4 --since 2023 --until 2024 --where variant=black --sort impact --top 1"
    assert export(*options.split(), "-o", str(tmp_path / "out.json")).stdout == ""
    (aria,) = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))["entities"]
    assert [(con["text"], con["reviews"]) for con in aria["cons"]] == [("leaks", 8)]


def test_the_command_prints_markdown_by_default(export):
    assert "## Side by side" in export("-e", "aria", "-e", "brio", "--compare").stdout
    assert "## All products" in export("--together").stdout


def test_the_command_refuses_what_would_give_an_empty_report(export):
    with pytest.raises(InputError, match="No review passes"):
        export("--search", "zebra")
    with pytest.raises(UsageError, match="variant=Black"):
        export("--where", "variant")


def test_a_format_that_cannot_be_written_is_refused(export, tmp_path):
    with pytest.raises(UsageError, match=r"cannot be a \.xlsx"):
        export("-o", str(tmp_path / "out.XLSX"))
    with pytest.raises(UsageError, match="md, json or csv"):
        render(summarise(sample()), "markdown")
    export("-o", str(tmp_path / "out.txt"))
    assert [path.read_text("utf-8")[:2] for path in tmp_path.glob("out.*")] == ["# "]
