"""How soon the browser shows things and how fast it answers keys, as a terminal sees it.

    python -m benchmarks.browser DATA [CORPUS]

It runs the real command in a 160×48 pseudo-terminal, first with an empty cache and then with a full one.
A key's time runs from writing it to the last byte of the panes' repaint.
"""

import fcntl
import os
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, takewhile
from pathlib import Path
from time import perf_counter

COLUMNS, ROWS = 160, 48
QUIET = 0.06
"""A repaint is over when the panes have been still for this long."""
PATIENCE = 600
_MOVE = re.compile(r"\x1b\[\d+;\d+H")
_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
TOUR = "jjj\tjjjj\tjjj\tjjj\rjjjjGg\t"
"""Once round the panes, moving in each."""
LARGE_TOUR = "kjjk\tjj\tjj\tjjG\t\t"
"""From a feature to its neighbours, its points, its reviews, and back."""


class Terminal:
    def __init__(self, corpus: Path, home: str) -> None:
        self._end, other = os.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        settings = {"REVIEWTUI_CACHE": home, "REVIEWTUI_CONFIG": home, "TERM": "xterm-256color"}
        self.began = perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "reviewtui", "open", corpus],
            stdin=other,
            stdout=other,
            stderr=other,
            env=os.environ | settings | {"COLUMNS": str(COLUMNS), "LINES": str(ROWS)},
        )
        os.close(other)
        self.seen = self._header = ""

    @property
    def is_busy(self) -> bool:
        return "%" in self._header or not self._header

    def read(self, seconds: float) -> str:
        """What is drawn next, without the header, whose progress bar repaints by itself."""
        if not select.select([self._end], [], [], max(seconds, 0))[0]:
            return ""
        lines = _ESCAPE.sub("", _MOVE.sub("\n", os.read(self._end, 1 << 20).decode(errors="ignore"))).split(
            "\n"
        )
        for line in lines:
            if line.startswith(" reviewtui ") and len(line) >= COLUMNS - 10:
                self._header = line
        drawn = "\n".join(line for line in lines if not line.startswith(" reviewtui ")).strip()
        self.seen = self.seen[-50_000:] + drawn
        return drawn

    def until(self, is_so: Callable[[], object]) -> float:
        """Seconds from the start of the process."""
        while not is_so():
            self.read(0.1)
            if perf_counter() - self.began > PATIENCE:
                raise TimeoutError(self.seen[-2000:])
        return perf_counter() - self.began

    def press(self, key: str) -> float | None:
        """None for a key that changed nothing."""
        pressed, painted = perf_counter(), None
        os.write(self._end, key.encode())
        while (left := (painted + QUIET if painted else pressed + 2) - perf_counter()) > 0:
            if self.read(left):
                painted = perf_counter()
        return painted and painted - pressed

    def quit(self) -> float:
        pressed = perf_counter()
        os.write(self._end, b"q")
        try:
            self.until(lambda: self.process.poll() is not None)
        except OSError:  # Its end of the terminal has closed.
            self.process.wait()
        return perf_counter() - pressed

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._end)


@contextmanager
def opened(corpus: Path, home: str) -> Iterator[Terminal]:
    terminal = Terminal(corpus, home)
    try:
        yield terminal
    finally:
        terminal.close()


def report(what: str, seconds: float) -> None:
    print(f"{what:58} {seconds:6.2f} s", flush=True)


def report_keys(what: str, terminal: Terminal, keys: Iterable[str]) -> None:
    times = [1000 * seconds for key in keys if (seconds := terminal.press(key))]
    if len(times) > 1:
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        spread = f"median {statistics.median(times):.0f}, worst {max(times):.0f}, {len(times)} keys"
        print(f"{'Key to repaint, p95, ' + what:58} {p95:6.0f} ms ({spread})", flush=True)


def report_opening(terminal: Terminal, cache: str) -> None:
    report(f"First screen, {cache}", terminal.until(lambda: "Products" in terminal.seen))
    report(f"First reviews, {cache}", terminal.until(lambda: "Reviews · " in terminal.seen))
    report(f"First pros and cons, {cache}", terminal.until(lambda: re.search(r"[ ▌]− \w", terminal.seen)))


def main(data: str, name: str = "en-hotels") -> None:
    corpus = Path(data, name)
    with tempfile.TemporaryDirectory() as home, opened(corpus, home) as terminal:
        report_opening(terminal, "empty cache")
        report("Quitting during the analysis", terminal.quit())
    with tempfile.TemporaryDirectory() as home:
        with opened(corpus, home) as terminal:
            terminal.until(lambda: "Reviews · " in terminal.seen)
            report_keys("during the analysis", terminal, takewhile(lambda _: terminal.is_busy, cycle(TOUR)))
        with opened(corpus, home) as terminal:
            report_opening(terminal, "cached")
            report_keys("round the panes", terminal, TOUR * 6)
            for key in "g\tgj":
                terminal.press(key)
            reviews = re.findall(r"Reviews that mention .*? · ([\d,]+)", terminal.seen) or ["no"]
            report_keys(f"on a feature with {reviews[-1]} reviews", terminal, LARGE_TOUR * 6)


if __name__ == "__main__":
    main(*sys.argv[1:])
