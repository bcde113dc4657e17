import os
import random
from dataclasses import replace

import polars as pl
import pytest
from rich.cells import cell_len

from tests.summary.sample import ARIA, BRIO, ODD, PHONE

pytestmark = pytest.mark.usefixtures("engine")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_from_a_product_to_the_words_of_a_review_and_back(browse, size):
    async with browse(size) as ui:
        assert "76 reviews · 4 products · 3 skipped · 1 not analysed" in ui.text("Header")
        await ui.press("enter", "j")
        assert "Reviews that mention Carafe · 57" in ui.text()
        await ui.press("enter", "j")
        assert "Reviews that say “leaks” · 12" in ui.text()
        assert "★☆☆☆☆ 2024-11-27" in ui.text("#reviews")
        assert ui.marked("#reviews")[:2] == ["−leaks", "−started leaking"]
        assert "rising from 0% to 40%" in ui.text("#details")
        await ui.press("enter", "enter")
        assert "".join(ui.marked("Page")) == "−leaks−started leaking−Junk"
        await ui.press("l")
        assert "2 of 12" in ui.text()
        for pane in ui.main.reviews, ui.main.cons, ui.main.features, ui.main.products:
            await ui.press("escape")
            assert ui.app.focused is pane


async def test_list_keys_and_folding(browse):
    async with browse() as ui:
        for key, product in [("j", BRIO), ("G", ODD), ("up", PHONE), ("g", None)]:
            await ui.press(key)
            assert ui.main.products.current == product
        assert "Reviews · 76" in ui.text()
        await ui.press("j", "l", "j")
        assert "12 cups" in ui.text("#features")
        await ui.press("space")
        assert "▸ Carafe" in ui.text() and "Lid" not in ui.text("#features")
        await ui.press("+", "G", "-")
        assert "Reviews that mention Brewing" in ui.text()


async def test_the_feature_is_kept_from_product_to_product(browse):
    async with browse() as ui:
        await ui.press("l", "G", "h", "j", "j", "k")
        assert "Pros · Temperature" in ui.text()


async def test_points_show_disputes_verdicts_and_single_reviews(browse):
    async with browse() as ui:
        assert "vs 3" in ui.text("#pros")
        await ui.press("tab", "tab", "o")
        assert "Reviews that say “not hot enough” · 3" in ui.text()
        await ui.press("G")
        assert "overall: junk" in ui.text("#cons") and "verdict against · 12" in ui.text()
        await ui.press("escape", "escape", "j")
        assert "1 once" in ui.text("#cons")


async def test_sorting(browse):
    async with browse() as ui:
        await ui.press("s")
        assert ui.main.products.rows[1:] == [PHONE, BRIO, ARIA, ODD]
        await ui.press("j", "j", "tab", "tab", "tab", "s")
        assert "most stars" in ui.text("#cons") and "Reviews that say “leaks”" in ui.text()
        await ui.press("enter", "s")
        assert "2024-03-08" in ui.text("#reviews").splitlines()[1]


async def test_searching_names(browse):
    async with browse() as ui:
        await ui.press("/", "'quick")
        assert "No products match" in ui.text("#products")
        await ui.press("escape", "/", "'therm", "enter", "escape")
        assert (ui.main.products.current, ui.main.products.length) == (BRIO, 5)
        await ui.press("k", "l", "/", "'pot", "enter", "enter", "/", "'leak", "enter")
        assert "flimsy" not in ui.text("#cons") and "Reviews that say “leaks”" in ui.text()


async def test_searching_reviews_takes_chinese_and_recounts(browse):
    async with browse((80, 24)) as ui:
        await ui.press("/", "'清晰", "tab", "enter")
        assert "Only “清晰” · 2 of 76 reviews" in ui.text()
        assert ui.main.products.rows == [None, PHONE]
        await ui.press("enter", "enter")
        assert "".join(ui.marked("#reviews")) == "+螢幕很清晰+屏幕清晰"
        assert {cell_len(line) for line in ui.text().splitlines()} == {80}
        await ui.press("F")
        assert "Only" not in ui.text()


async def test_the_filter_form(browse):
    async with browse() as ui:
        await ui.press("f", "tab", "'9", "enter")
        assert "Stars go from 1 to 5" in ui.text()
        await ui.press("backspace", "'1-3", "tab", "'2024", "tab", "tab", "right", "enter")
        assert "1-3 stars, from 2024-01-01, variant Black · 9 of 76" in ui.text()
        assert "flimsy" not in ui.text("#cons")
        await ui.press("f", "'zebra", "enter")
        assert "No review passes the filter" in ui.text()
        await ui.press("enter", "c", "e", "y", "escape")
        assert ui.main.products.current == ARIA


async def test_comparing(browse):
    async with browse((80, 24)) as ui:
        await ui.press("c", "'brio", "enter")
        assert all(words in ui.text() for words in (ARIA, BRIO, "12 cups", "10 cups", "flimsy lid"))
        await ui.press("j", "j", "j", "l", "y", "enter")
        assert "## Side by side" in ui.app.clipboard
        assert ui.main.products.current == BRIO and "Capacity · 0" in ui.text("#reviews")
        await ui.press("h", "g", *["j", "space"] * 4, "c")
        assert "岚舟" in ui.text("#heads") and "[b]Cove" in ui.text("#heads")


async def test_markup_and_escapes_are_shown_harmlessly(browse):
    async with browse() as ui:
        await ui.press("G")
        assert ODD in ui.text("#products")
        for keys in [
            ("enter", "enter"),
            ("m",),
            ("escape", "enter", "enter"),
            ("escape", "/", "'[/b]", "enter"),
        ]:
            await ui.press(*keys)
            assert "=cmd|[/b]" in ui.text() and "\x1b" not in ui.text()
        await ui.press("h", "d")
        assert "dismiss “=cmd|[/b]”" in ui.text()


async def test_the_mouse(browse):
    async with browse() as ui:
        await ui.pilot.click("#features", (2, 2))
        assert "▸ Carafe" in ui.text()
        await ui.pilot.double_click("#cons", (9, 2))
        await ui.until(lambda: ui.app.focused is ui.main.reviews)
        assert "Reviews that say “leaks”" in ui.text()
        await ui.pilot.click("Footer", (ui.text("Footer").index("help"), 0))
        await ui.until(lambda: "In the reviews" in ui.text())


async def test_copying_and_the_palette(browse):
    async with browse() as ui:
        await ui.press("tab", "tab", "y")
        assert ui.app.clipboard.startswith(f"{ARIA} · + hot coffee · 30 reviews (50%)")
        await ui.press("enter", "y")
        assert ui.app.clipboard.startswith("Love it! A great product")
        commands = {command.title: command for command in ui.app.get_system_commands(ui.main)}
        assert {"Rename this feature", "Dismiss this point", "Choose a theme", "Quit"} <= {*commands}
        await ui.press("ctrl+p", "'mark this product")
        await ui.until(lambda: "Mark this product" in ui.text())
        await ui.press("enter")
        await ui.until(lambda: ui.main.products.marked == [ARIA])


async def test_every_screen_survives_a_resize(browse):
    async with browse() as ui:
        for keys in [("z",), ("z", "t"), ("escape", "c", "enter"), ("?",), ("escape", "escape")]:
            await ui.press(*keys)
            for size in (12, 5), (100, 40):
                await ui.pilot.resize_terminal(*size)
        assert "flimsy lid" in ui.text()


async def test_what_the_corpus_lacks_is_hidden(browse, engine):
    corpus = engine.analysis.corpus
    bare = corpus.reviews.with_columns(rating=pl.lit(None, pl.Float32), date=pl.lit(None, pl.Date))
    engine.analysis = replace(engine.analysis, corpus=replace(corpus, reviews=bare, facets=()))
    async with browse() as ui:
        await ui.press("tab", "tab", "s")
        assert not any(mark in ui.text() for mark in ("★", "☆", "▁", "newest"))
        await ui.press("f")
        assert "Stars" not in ui.text() and "From" not in ui.text()


@pytest.mark.parametrize("seed", range(int(os.environ.get("KEY_SEEDS", 2))))
async def test_no_run_of_keys_breaks_it(browse, engine, seed):
    """All but `e`, which could be given any path to write to."""
    rng = random.Random(seed)
    keys = [
        *"jjjkhlgGsozfFctyudmxrva?-+/",
        *["enter", "tab", "escape", "escape"] * 3,
        "space",
        "down",
        "shift+tab",
    ]
    engine.gate.clear()
    async with browse(rng.choice([(80, 24), (140, 40)]), settle=False) as ui:
        for _ in range(12):
            await ui.press(*rng.choices(keys, k=10), settle=False)
            if rng.random() < 0.4:
                engine.gate.set()
        engine.gate.set()
        await ui.settle()
        assert ui.app.is_running and "could not be counted" not in ui.told
