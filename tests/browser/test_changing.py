"""What the browser writes: corrections, exports and settings."""

import errno
import json
import os

import pytest

from reviewtui.browser.themes import load_theme, theme_files
from tests.summary.sample import ARIA, BRIO

pytestmark = pytest.mark.usefixtures("engine")


async def test_correcting_features_and_undoing(browse, engine, tmp_path):
    (file := tmp_path / "shop" / "features.toml").write_text("# Mine\n")
    async with browse() as ui:
        await ui.press("l", "j", "r", "'Jug", "enter")
        assert "Reviews that mention Jug · 57" in ui.text()
        await ui.press("j", "v", "'top level", "enter")
        assert (
            "Reviews that mention Lid · 15" in ui.text() and ui.main.features.tally.standing(1).reviews == 42
        )
        await ui.press("m", "'temp", "enter")
        assert "Reviews that mention Temperature · 48" in ui.text()
        await ui.press("d")
        assert "Temperature" not in ui.text("#features")
        assert file.read_text().startswith("# Mine\n") and len(engine.runs) == 1
        await ui.press("u", "u", "u", "u", "u")
        assert "Carafe" in ui.text("#features") and "no correction to undo" in ui.told
        await ui.press("g", "j", "a", "'jug, pitcher", "enter")
        assert len(engine.runs) == 2


async def test_correcting_points_and_products_lasts(browse):
    async with browse() as ui:
        await ui.press("tab", "tab", "tab", "m", "'leaks", "enter")
        assert "Reviews that say “leaks” · 27" in ui.text()
        await ui.press("x")
        assert "leaks" in ui.text("#pros")
        await ui.press("d")
        assert "not hot" not in ui.text("#cons")
        await ui.press("escape", "escape", "m", "'brio", "enter")
        assert ui.main.products.current == BRIO
    async with browse() as ui:
        assert ARIA not in ui.text() and "leaks" in ui.text("#pros")


async def test_a_read_only_folder_is_named(browse, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    async with browse() as ui:
        monkeypatch.setattr(os, "fsync", refuse)
        await ui.press("tab", "tab", "d")
        assert "read-only" in ui.told and "hot coffee" in ui.text("#pros")


async def test_an_export_is_filtered_and_asks_before_it_overwrites(browse, tmp_path):
    (file := tmp_path / "aria-12-cup.json").write_text("mine")
    async with browse() as ui:
        await ui.press("f", "'leaks", "enter")
        await ui.press("e", "tab", "right", "enter")
        assert "exists already" in ui.text()
        await ui.press("enter")
        assert file.read_text() == "mine"
        await ui.press("e", "tab", "right", "enter", "y")
        assert [each["reviews"] for each in json.loads(file.read_text("utf-8"))["entities"]] == [12]


async def test_exporting_everything_and_a_comparison(browse, tmp_path):
    async with browse() as ui:
        await ui.press("e", "left", "enter")
        await ui.press("space", "j", "c", "e", "up", "'nowhere/a.csv", "enter")
        assert "There is no folder" in ui.text()
        await ui.press("home", *["delete"] * len("nowhere/"), "enter")
    assert (tmp_path / "shop-report.md").read_text("utf-8").count("\n## ") == 4
    assert "10 cups" in (tmp_path / "a.csv").read_text("utf-8")


async def test_a_theme_is_remembered_and_follows_its_file(browse, tmp_path):
    (settings := tmp_path / "config" / "settings.toml").write_text('# Mine\n[keys]\nhelp = "H"\n')
    (theme := tmp_path / "config" / "themes" / "sepia.toml").write_text(
        'dark = false\n[colours]\npro = "#123456"'
    )
    async with browse() as ui:
        await ui.press("T", "down", "escape")
        assert ui.app.appearance.path.stem == "dark"
        await ui.press("T", "'sepia", "enter")
    async with browse() as ui:
        assert ui.app.palette["pro"].color.name == "#123456" and settings.read_text().startswith("# Mine")
        assert "H help" in ui.text("Footer")
        theme.write_text('[colours]\npro = "#654321"')
        os.utime(theme, (1, 1))
        ui.app.appearance.reload_if_edited()
        assert ui.app.palette["pro"].color.name == "#654321"


@pytest.mark.parametrize(
    ("settings", "theme", "fault"),
    [
        ("version = 2", "", "Upgrade"),
        ("theme = ", "", "not valid TOML"),
        ('theme = "gone"', "", "no theme called 'gone'"),
        ('theme = "mine"', '[colours]\npro = "grene"', "pro must be a colour"),
    ],
)
async def test_a_faulty_setting_is_named_and_passed_over(browse, tmp_path, settings, theme, fault):
    (tmp_path / "config" / "settings.toml").write_text(settings)
    (tmp_path / "config" / "themes" / "mine.toml").write_text(theme)
    async with browse() as ui:
        assert fault in ui.told and ui.app.appearance.path.stem == "dark"


def test_every_bundled_theme_is_legible():
    """By the contrast ratio that WCAG asks of text."""

    def luminance(colour):
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized)
        return 0.05 + sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    assert {*theme_files()} == {"dark", "light", "high-contrast", "colour-blind"}
    for name, path in theme_files().items():
        named = load_theme(path).named
        for role in "text", "muted", "accent", "pro", "con", "mixed", "star":
            for ground in "background", "selection":
                low, high = sorted(map(luminance, (named[role], named[ground])))
                assert high / low >= (7 if name == "high-contrast" else 4.5), (name, role, ground)


async def test_no_colour_leaves_the_cursor_and_the_sides_plain_to_see(browse, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with browse() as ui:
        segments = [
            segment for strip in ui.main._compositor.render_strips() for segment in strip if segment.style
        ]
        assert all(
            colour is None or colour.is_default
            for s in segments
            for colour in (s.style.color, s.style.bgcolor)
        )
        assert any(ARIA in segment.text for segment in segments if segment.style.reverse)
        assert all(words in ui.text() for words in ("+ hot coffee", "− leaks", "█▒", "┏━"))


async def test_the_other_side_of_a_point_may_be_among_the_verdicts(browse, tmp_path):
    (tmp_path / "shop" / "features.toml").write_text(
        '[[edit]]\nmerge_point = "not hot enough"\ninto = "junk"'
    )
    async with browse() as ui:
        await ui.press("tab", "tab", "o")
        assert "Reviews with a verdict against" in ui.text()
