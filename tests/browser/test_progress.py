import sys

from engine.observer import Status
from reviewtui.commands.common import status_line, warn


def test_a_warning_does_not_run_on_from_the_progress(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with status_line() as line:
        line.status(Status("tallying", 0.99, 0.2))
        warn("Passed over.")
    assert capsys.readouterr().err.split("\r")[1:3] == [
        "tallying 99% · 1 s left\x1b[K",
        "\x1b[KPassed over.\n",
    ]
