"""How soon the browser shows things and how fast it answers keys, as a terminal sees it.

    python -m benchmarks.browser DATA [CORPUS]

CORPUS is a folder or a file in DATA, en-hotels by default. The real command runs three times in a 160×48
pseudo-terminal: with an empty cache up to its first pros and cons, with an empty cache and keys pressed
through the whole analysis, and with the cache that this leaves. A key's time runs from writing it to the
last byte of the panes' repaint. Progress has moved when the text of the header has changed.
"""

import codecs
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
from contextlib import closing, suppress
from itertools import cycle, pairwise, takewhile
from pathlib import Path
from time import perf_counter

from rich.cells import cell_len

COLUMNS, ROWS = 160, 48
QUIET = 0.06
"""A repaint is over when the panes have been still for this long."""
PATIENCE = 600
"""Seconds with nothing drawn at all."""
_ESCAPE = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])")
_PROGRESS = re.compile(r"((?:[a-z]+ )+)[━─]+ [\d.]+%")
_POINT = re.compile(r"[ ▌]− \S")

# Each of these keys repaints its pane even where it cannot move, so no answer always means a stall.
ROUND = "\tjjjjg\tjjj\tjjj\tjjjjGg\t"
"""From the products once round the other panes, moving in each."""
TOUR = f"jjj{ROUND}" * 4 + f"g{ROUND}"
"""Some products, and then all of them as one."""
LARGEST = "g\tgj"
LARGE_TOUR = "kjjk\tjj\tjj\tjjG\t\t"
"""From a feature to its neighbours, its points, its reviews, and back."""
SORTS = "\tsss\t\tssss\t\t"
"""From a feature through every order of its points and of their reviews, and back."""


class Terminal:
    """Times are in seconds from the start of the process."""

    def __init__(self, corpus: Path, home: str) -> None:
        self._end, other = os.openpty()
        fcntl.ioctl(other, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        settings = {"REVIEWTUI_CACHE": home, "REVIEWTUI_CONFIG": home, "TERM": "xterm-256color"}
        self._began = self._drawn_at = perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "reviewtui", "open", corpus],
            stdin=other,
            stdout=other,
            stderr=other,
            env=os.environ | settings | {"COLUMNS": str(COLUMNS), "LINES": str(ROWS)},
        )
        os.close(other)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished, self._header, self._is_in_header = "", "", False
        self.seen = ""
        self.headers: list[tuple[float, str]] = []
        """Each new text of the header, and when it came."""

    @property
    def now(self) -> float:
        return perf_counter() - self._began

    @property
    def stage(self) -> str:
        """Empty once the analysis is on screen."""
        return stage_in(self.headers[-1][1]) if self.headers else "starting"

    def read(self, seconds: float) -> bool:
        """Whether more is drawn in that time, but for the header, whose progress bar repaints by itself."""
        if not select.select([self._end], [], [], max(seconds, 0))[0]:
            if perf_counter() - self._drawn_at > PATIENCE:
                raise TimeoutError(self.seen[-2000:])
            return False
        self._drawn_at = perf_counter()
        drawn = "".join(self._below_header(self._decoder.decode(os.read(self._end, 1 << 20))))
        self.seen = self.seen[-50_000:] + drawn
        return bool(drawn.strip())

    def _below_header(self, written: str) -> Iterator[str]:
        *pieces, rest = _ESCAPE.split(self._unfinished + written)
        rest, escape, tail = rest.partition("\x1b")
        self._unfinished = escape + tail
        pieces += [rest, "", ""]
        for text, numbers, command in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            if self._is_in_header:
                self._add_to_header(text.strip("\r\n"))
            else:
                yield text
            if command == "H":
                self._is_in_header, self._header = numbers.startswith("1;"), ""
                yield "\n"

    def _add_to_header(self, text: str) -> None:
        self._header += text
        is_new = not self.headers or self.headers[-1][1] != self._header
        if is_new and cell_len(self._header) >= COLUMNS:
            self.headers.append((self.now, self._header))

    def until(self, is_so: Callable[[], object]) -> float:
        while not is_so():
            self.read(0.1)
        return self.now

    def press(self, key: str) -> float:
        """How long it takes to answer."""
        pressed = self.now
        os.write(self._end, key.encode())
        while not self.read(1):
            pass
        painted = self.now
        while (left := painted + QUIET - self.now) > 0:
            if self.read(left):
                painted = self.now
        return painted - pressed

    def quit(self) -> tuple[float, float]:
        """How long that takes, and the process's peak of memory in GB."""
        pressed = self.now
        os.write(self._end, b"q")
        with suppress(OSError):  # Its end of the terminal closes.
            while os.read(self._end, 1 << 20):
                pass
        _, self._process.returncode, usage = os.wait4(self._process.pid, 0)
        return self.now - pressed, usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._end)


def stage_in(header: str) -> str:
    return found[1].strip() if (found := _PROGRESS.search(header)) else ""


def report(what: str, figure: str) -> None:
    print(f"{what:58} {figure}", flush=True)


def report_opening(terminal: Terminal, cache: str) -> None:
    report(f"First screen, {cache}", f"{terminal.until(lambda: 'Products' in terminal.seen):.2f} s")
    loaded = terminal.until(lambda: "Reviews · " in terminal.seen)
    report(f"First reviews, {cache}", f"{loaded:.2f} s")
    listed = terminal.until(lambda: _POINT.search(terminal.seen) or not terminal.stage)
    report(f"First pros and cons, {cache}", f"{listed:.2f} s, {listed - loaded:.2f} s after the reviews")


def report_keys(what: str, terminal: Terminal, keys: Iterable[str]) -> None:
    answers = [(terminal.stage, key, 1000 * terminal.press(key)) for key in keys]
    times = [time for _, _, time in answers]
    if len(times) > 1:
        stage, key, worst = max(answers, key=lambda answer: answer[2])
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        report(
            f"Key to repaint, {what}",
            f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, worst {worst:.0f} ms"
            f" ({key!r}{stage and f', {stage}'}) of {len(times):,} keys",
        )


def report_progress(headers: list[tuple[float, str]]) -> None:
    gaps: dict[str, list[float]] = {}
    for (start, header), (end, _) in pairwise(headers):
        if stage := stage_in(header):
            gaps.setdefault(stage, []).append(end - start)
    report("The whole analysis, on screen, with keys pressed", f"{headers[-1][0]:.1f} s")
    report("Longest standstill of its progress", f"{max(map(max, gaps.values()), default=0):.2f} s")
    for stage, times in gaps.items():
        report(f"  {stage}", f"{max(times):.2f} s, of {sum(times):.1f} s in all")


def first_look(corpus: Path, home: str) -> None:
    with closing(Terminal(corpus, home)) as terminal:
        report_opening(terminal, "empty cache")
        report("Quitting during the analysis", f"{terminal.quit()[0]:.2f} s")


def whole_analysis(corpus: Path, home: str) -> None:
    with closing(Terminal(corpus, home)) as terminal:
        terminal.until(lambda: "Products" in terminal.seen)
        report_keys("through the analysis", terminal, takewhile(lambda _: terminal.stage, cycle(TOUR)))
        report_progress(terminal.headers)
        report_keys("straight after it", terminal, TOUR)
        report("Peak of memory, empty cache", f"{terminal.quit()[1]:.2f} GB")


def reopening(corpus: Path, home: str) -> None:
    with closing(Terminal(corpus, home)) as terminal:
        report_opening(terminal, "cached")
        report_keys("round the panes", terminal, TOUR)
        for key in LARGEST:
            terminal.press(key)
        reviews = re.findall(r"Reviews that mention .*? · ([\d,]+)", terminal.seen) or ["no"]
        report_keys(f"on a feature with {reviews[-1]} reviews", terminal, LARGE_TOUR * 6)
        report_keys("sorting its points and reviews", terminal, SORTS * 2)
        report("Peak of memory, cached", f"{terminal.quit()[1]:.2f} GB")


def main(data: str, name: str = "en-hotels") -> None:
    with tempfile.TemporaryDirectory() as home:
        first_look(Path(data, name), home)
    with tempfile.TemporaryDirectory() as home:
        whole_analysis(Path(data, name), home)
        reopening(Path(data, name), home)


if __name__ == "__main__":
    main(*sys.argv[1:])
