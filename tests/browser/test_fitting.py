import asyncio
import json
import subprocess
import sys
import threading
from dataclasses import replace

import polars as pl
import pytest
from typer.testing import CliRunner

from engine.errors import InputError, UsageError
from engine.features.edits import Edit, apply_edits
from engine.observer import Status
from engine.summary.tally import Tally
from reviewtui.browser.app import Browser
from reviewtui.cli import app
from tests.summary.sample import ARIA, TOPICS


async def test_progress_shows_and_keys_work_during_a_fit(browse, engine):
    engine.gate.clear()
    engine.meanwhile = lambda observer: observer.topics(TOPICS)
    async with browse(settle=False) as ui:
        await ui.until(lambda: "62% · 3 s left" in ui.text("Header"))
        await ui.press("j", "e", settle=False)
        assert "Reviews · 13" in ui.text() and "needs the whole analysis" in ui.told
        await ui.press("t", settle=False)
        assert all(words in ui.text() for words in ("carafe, lid", "+ sturdy", "− flimsy, [/b]"))
        assert "30 sweeps" in ui.text("#curve")
        await ui.press("x")
        assert "cancelled" in ui.text()
        await ui.until(engine.ended.is_set)
        engine.gate.set()
        await ui.press("r", "'12", "tab", "right", "right", "right", "enter")
        assert (engine.runs[-1].topics, engine.runs[-1].procedure) == (12, "AW+SEN")
        await ui.press("escape")
        assert "hot coffee" in ui.text("#pros")


async def test_the_users_place_outlasts_the_preview(browse, engine):
    def preview(observer):
        early = apply_edits(engine.analysis, (Edit("hide", "Lid"), Edit("dismiss", "leaks")))
        points = early.points.with_columns(pl.col("text").replace("not hot enough", "tepid"))
        observer.preview(replace(early, points=points, preview_of=observer.focus()))

    engine.gate.clear()
    engine.meanwhile = preview
    async with browse(settle=False) as ui:
        await ui.until(lambda: "early result" in ui.text())
        await ui.press("l", "/", "'brew", "enter", "escape", "tab", "tab", "enter", "j", settle=False)
        review = ui.main.reviews.current
        assert "Reviews that say “tepid”" in ui.text() and "%" not in ui.text("#cons")
        engine.gate.set()
        await ui.settle()
        assert "Cons · Brewing" in ui.text() and "Reviews that say “not hot enough”" in ui.text()
        assert (ui.main.products.current, ui.main.reviews.current) == (ARIA, review)


async def test_a_new_stage_is_shown_however_soon_it_follows_the_last(browse, engine):
    def report_and_fall_silent(observer):
        observer.status(Status("fitting", 0.6, 300))
        observer.status(Status("tallying", 0.612, 290))
        engine.gate.wait(120)

    engine.gate.clear()
    engine.meanwhile = report_and_fall_silent
    async with browse(settle=False) as ui:
        await ui.until(lambda: "tallying" in ui.text("Header"))
        assert "61.2% · 5 min left" in ui.text("Header")
        engine.gate.set()


async def test_keys_work_while_a_large_product_is_tallied(browse, engine, monkeypatch):
    gate, threads = threading.Event(), []

    def slow_tally(index, catalogue, product):
        if product is None:
            threads.append(threading.current_thread())
            gate.wait(120 if index.texts else 0)
        return Tally(index, catalogue, product)

    monkeypatch.setattr("reviewtui.browser.counts.LARGE", 70)
    monkeypatch.setattr("reviewtui.browser.counts.Tally", slow_tally)
    async with browse() as ui:
        await ui.press("k", "tab", "j", "enter", "y", settle=False)
        assert "Counting…" in ui.text("#features") and "Counting…" in ui.text("#reviews")
        gate.set()
        await ui.settle()
        assert "Reviews · 76" in ui.text() and "hot coffee" in ui.text("#pros")
    assert threading.main_thread() not in threads


async def test_a_preview_leaves_the_other_tallies_as_they_are(browse, engine, monkeypatch):
    monkeypatch.setattr("reviewtui.browser.counts.LARGE", 1)
    engine.gate.clear()
    async with browse(settle=False) as ui:
        session = ui.app.session
        await ui.until(lambda: session.counts.is_ready(None))
        together = session.counts.tally(None)
        session.take_preview(replace(engine.analysis, preview_of=ARIA))
        await ui.until(lambda: "early result" in ui.text())
        assert session.counts.tally(None) is together


async def test_bad_settings_close_the_app_before_any_analysis(engine, tmp_path):
    browser = Browser(tmp_path / "shop", choices={"topics": 900})
    await asyncio.wait_for(browser.run_async(headless=True), 60)
    assert isinstance(browser.session.fatal, UsageError) and not engine.runs


async def test_a_failed_fit_shows_its_cause_and_leaves_the_reviews(browse, engine):
    engine.finish = lambda settings: 1 / 0
    async with browse() as ui:
        assert "division by zero" in ui.told and "The analysis failed" in ui.text("#features")
        await ui.press("enter", "enter")
        assert "variant: " in ui.text()


@pytest.mark.parametrize("keys", [["q"], ["/", "ctrl+c"]])
async def test_quitting_stops_the_fit(browse, engine, keys):
    engine.gate.clear()
    async with browse(settle=False) as ui:
        await ui.until(lambda: engine.runs)
        await ui.pilot.press(*keys)
    assert ui.app.return_code == 0 and engine.ended.wait(60)


async def test_bad_input_closes_the_app_with_its_sentence(tmp_path):
    (tmp_path / "shop" / "reviews.csv").touch()
    browser = Browser(tmp_path / "shop")
    await asyncio.wait_for(browser.run_async(headless=True), 60)
    assert isinstance(browser.session.fatal, InputError) and "reviews.csv" in str(browser.session.fatal)


def test_without_a_terminal_bad_input_is_still_named(tmp_path):
    assert isinstance(CliRunner().invoke(app, ["open", "nowhere"]).exception, InputError)
    (tmp_path / "one.csv").write_text("text\nIt leaks.\n")
    assert isinstance(CliRunner().invoke(app, ["open", "one.csv"]).exception, UsageError)


def test_the_first_screen_imports_nothing_heavy():
    code = "import sys, reviewtui.browser.app; print(*{'polars', 'numpy', 'numba'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


async def test_the_real_pipeline_from_a_file_to_an_export(browse, tmp_path):
    texts = ["The carafe leaks everywhere.", "The carafe leaks. It is easy to clean.", "Very easy to clean."]
    lines = [json.dumps({"entity": "Aria", "text": text, "rating": 3}) for text in texts]
    (tmp_path / "shop" / "reviews.jsonl").write_text("\n".join(lines))
    async with browse() as ui:
        assert "leaks" in ui.text("#cons") and "easy to clean" in ui.text("#pros")
        await ui.press("e", "enter")
    assert (tmp_path / "aria.md").read_text("utf-8") == CliRunner().invoke(app, ["export", "shop"]).stdout
