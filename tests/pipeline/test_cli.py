import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.version import __version__
from tests.helpers import write_corpus


def run(*words, **environment):
    command = [sys.executable, "-m", "reviewtui", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment)


def imported_by(code):
    listing = "\nimport sys; print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run(
            [sys.executable, "-c", code + listing], capture_output=True, check=True, text=True
        ).stderr.split()
    )


def test_version():
    assert run("--version").stdout == f"reviewtui {__version__}\n"


def test_segments_keep_their_contract_whatever_the_threads(tmp_path):
    write_corpus(
        tmp_path, [{"id": "007", "text": "Well. The lid is flimsy."}, "It pours nicely but it is loud."]
    )
    results = [
        run(
            "segments",
            tmp_path,
            POLARS_MAX_THREADS=n,
            PYTHON_CPU_COUNT=n,
            REVIEWTUI_CACHE=str(tmp_path / f".{n}"),
        )
        for n in "14"
    ]
    assert results[0].stdout == results[1].stdout
    assert (results[0].returncode, results[0].stderr) == (0, "")
    first = json.loads(results[0].stdout.splitlines()[0])
    expected = {
        "review": "007",
        "entity": "Kettle",
        "field": "text",
        "text": "lid is flimsy",
        "start": 10,
        "end": 23,
    }
    assert first.items() >= (expected | {"target": "lid", "polarity": "negative"}).items()
    assert isinstance(first["feature"], list)


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["segments", "nowhere"], 1, "nowhere"),
        (["segments", "coffee", "--procedure", "SW+SEN"], 2, "AW+SEN+SW"),
    ],
)
def test_errors_are_one_line(words, code, cause):
    result = run(*words)
    assert (result.returncode, result.stdout) == (code, "")
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_help_imports_nothing_heavy():
    assert not imported_by("import reviewtui.cli") & {"numpy", "polars", "rich", "textual"}


def test_the_engine_knows_no_screen():
    code = (
        "import engine, importlib, pkgutil\n"
        "for found in pkgutil.walk_packages(engine.__path__, 'engine.'): importlib.import_module(found.name)"
    )
    assert not imported_by(code) & {"reviewtui", "rich", "textual", "typer"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_a_message(tmp_path):
    command = [sys.executable, "-m", "reviewtui", "check", write_corpus(tmp_path, ["It leaks."])]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Writing failed: No space left on device.\n")
