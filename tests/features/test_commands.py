import json

import pytest
from typer.testing import CliRunner

from engine.corpus import load_corpus
from engine.errors import InputError
from reviewtui.cli import app
from tests.features.helper import PHONE
from tests.helpers import write_corpus


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "specs").mkdir()
    (tmp_path / "specs" / "kettle.json").write_text(json.dumps(PHONE))
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_tree_needs_no_reviews_and_takes_edits(folder):
    (folder / "features.toml").write_text("[[edit]]\nrename = 'Body'\nto = 'Shell'\n[[edit]]\nhide = 'Wings'")
    result = run("tree", folder, "--format", "json")
    shell = next(node for node in json.loads(result.stdout)["children"] if node["name"] == "Shell")
    assert shell["sources"] == [{"sheet": "kettle.json", "name": "Body"}]
    assert {(node["name"], node["unit"]) for node in shell["children"]} == {
        ("Weight", "g"),
        ("Dimensions", "mm"),
    }
    assert "line 5" in result.stderr
    assert "─ Weight (g)" in run("tree", folder).stdout


def test_mentions_lead_back_to_the_review(folder):
    write_corpus(folder, [{"id": "a", "text": "Café: the battery is great."}])
    assert json.loads(run("mentions", folder).stdout) == {
        "review": "a",
        "entity": "Kettle",
        "field": "text",
        "text": "battery",
        "start": 10,
        "end": 17,
        "feature": ["Battery"],
        "kind": "explicit",
    }


@pytest.mark.parametrize("arguments", [("mentions", "--method", "specs"), ("tree", "--sheets-only")])
def test_asking_for_sheets_where_there_are_none(tmp_path, arguments):
    with pytest.raises(InputError, match="no spec sheets"):
        run(*arguments, write_corpus(tmp_path, ["Great lid."]))


def test_when_the_only_sheet_is_faulty_its_fault_is_named(tmp_path):
    (tmp_path / "specs").mkdir()
    (tmp_path / "specs" / "aria.json").write_text('{"Weight": "2 kg",}')
    with pytest.raises(InputError, match=r"aria\.json.*line 1"):
        load_corpus(tmp_path)


@pytest.mark.parametrize("mark", ",;\t")
def test_a_title_above_a_wide_sheet_does_not_hide_its_separator(tmp_path, mark):
    (tmp_path / "specs").mkdir()
    lines = ["Kettles of 2026", "Model|Weight|Power", "Aria|2 kg|900 W", "Brio|3 kg|1200 W"]
    (tmp_path / "specs" / "all.csv").write_text("\n".join(lines).replace("|", mark))
    assert len(load_corpus(tmp_path).sheets) == 2
