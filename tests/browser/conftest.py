import asyncio
import threading
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual.events import Key
from textual.keys import _character_to_key

from engine.observer import Status
from reviewtui.browser.app import Browser
from tests.summary.sample import sample


class Driver:
    """Presses keys in the real app, and reads what is on its screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.main = app, pilot, app.main

    async def until(self, is_so):
        async with asyncio.timeout(120):
            while not is_so():
                await self.pilot.pause(0.01)
        await self.pilot.pause(0)

    async def settle(self):
        await self.until(lambda: self.app.session.is_settled)

    async def press(self, *keys, settle=True):
        """A key that starts with ' is text to type. All are sent at once, as a quick typist would."""
        for key in keys:
            for name in key[1:] if key.startswith("'") else [key]:
                character = name if len(name) == 1 else None
                self.app.post_message(Key(_character_to_key(name) if character else name, character))
        done = asyncio.Event()
        self.app.call_later(done.set)
        await asyncio.wait_for(done.wait(), 120)
        await self.pilot.pause()
        if settle:
            await self.settle()

    def text(self, selector=None):
        if selector is None:
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())
        widget = self.app.screen.query_one(selector)
        return "\n".join(strip.text for strip in widget.render_lines(widget.outer_size.region))

    def marked(self, selector):
        widget = self.app.screen.query_one(selector)
        segments = (segment for y in range(widget.size.height) for segment in widget.render_line(y))
        return [segment.text for segment in segments if segment.style.underline]

    @property
    def told(self):
        return "\n".join(note.message for note in self.app._notifications)


class Engine:
    """Stands in for the pipeline. While `gate` is closed it reports progress; then it calls `finish`."""

    def __init__(self, analysis):
        self.analysis, self.runs = analysis, []
        self.gate, self.ended = threading.Event(), threading.Event()
        self.gate.set()
        self.meanwhile = lambda observer: None
        self.finish = lambda settings: replace(self.analysis, settings=settings)

    def analyse(self, corpus, settings, observer):
        self.runs.append(settings)
        self.ended.clear()
        try:
            self.meanwhile(observer)
            while not self.gate.wait(0.01):
                observer.status(Status("fitting", 0.62, 3))
            return self.finish(settings)
        finally:
            self.ended.set()


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    (tmp_path / "shop").mkdir()
    (tmp_path / "config" / "themes").mkdir(parents=True)
    monkeypatch.setenv("REVIEWTUI_CONFIG", str(tmp_path / "config"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def engine(tmp_path, monkeypatch):
    engine = Engine(sample(tmp_path / "shop"))
    monkeypatch.setattr("engine.corpus.load.load_corpus", lambda *_: engine.analysis.corpus)
    monkeypatch.setattr("engine.pipeline.analyse", engine.analyse)
    return engine


@pytest.fixture
def browse(tmp_path):
    @asynccontextmanager
    async def browse(size=(160, 48), path=tmp_path / "shop", settle=True):
        app = Browser(path)
        async with app.run_test(size=size, notifications=True) as pilot:
            driver = Driver(app, pilot)
            await (driver.settle() if settle else driver.until(lambda: app.session.counts))
            yield driver

    return browse
