from typer.testing import CliRunner

from reviewtui.cli import app
from tests.corpus.helper import SOURCES


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_check_tells_what_became_of_each_column_and_row():
    shown = [" ".join(line.split()) for line in run("check", SOURCES / "judge-me").splitlines()]
    assert shown[0] == "2 reviews of 1 product in 1 file, 1 row skipped, 0 spec sheets"
    assert {
        "skipped 1 marked as spam or rejected",
        'text "body"',
        'product "product_handle"',
        'rating "rating" (out of 5, 2 rated, mean 3.50 of 5)',
        'date "review_date" (2 dated, 2026-09-01 to 2026-09-03)',
        "2 heath-scarf",
    } <= set(shown)
    assert any(line.startswith("not used") and '"reply"' in line for line in shown)


def test_options_reach_the_reader(folder):
    folder.write("a.csv", "A,B,day,mark\nAria,Hot,01/02/2024,4\nBrio,Cold,01/03/2024,2\n")
    options = "--text-column B --entity-column A --rating-column mark --rating-scale 10"
    options += " --date-order dmy --only aria"
    shown = run("check", folder.path, *options.split())
    assert all(part in shown for part in ("1 of other products", "mean 2.00", "2024-02-01"))


def test_our_own_output_is_never_read_as_reviews(folder):
    reviews = folder.write("a.csv", "entity,text\nAria,The coffee is great.\nBrio,The lid is terrible.\n")
    outputs = {
        "summary.md": ["export"],
        "summary.txt": ["export"],
        "summary.json": ["export", "--format", "json"],
        "summary.csv": ["export", "--format", "csv"],
        "segments.jsonl": ["segments"],
        "tree.json": ["tree", "--format", "json"],
        "tree.txt": ["tree"],
        "topics.txt": ["topics"],
        "mentions.jsonl": ["mentions"],
        "check.txt": ["check"],
    }
    for name, (command, *options) in outputs.items():
        folder.write(name, run(command, reviews, *options))
    corpus = folder.load()
    assert [file.name for file in corpus.files] == ["a.csv"]
    assert corpus.passed_over.keys() == outputs.keys() and not corpus.warnings
