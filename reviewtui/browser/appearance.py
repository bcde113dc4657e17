"""The theme in use: choosing it, remembering it, and following edits to its file."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from reviewtui.browser.preferences import Preferences, remember_theme
from reviewtui.browser.themes import Palette, load_theme, textual_theme, theme_files
from reviewtui.bundled import bundled

if TYPE_CHECKING:
    from reviewtui.browser.app import Browser


def wants_no_colour() -> bool:
    return "NO_COLOR" in os.environ


class Appearance:
    palette: Palette
    path: Path

    def __init__(self, app: Browser) -> None:
        self._app = app
        self._edited = 0
        self._loads = count()

    def start(self, name: str) -> None:
        files = theme_files()
        with self._app.telling_faults():
            if name not in files:
                raise InputError(f"There is no theme called {name!r}. Choose from {', '.join(files)}.")
            self._use(files[name])
            return
        self._use(bundled("themes") / f"{Preferences.theme}.toml")

    def reload_if_edited(self) -> None:
        with suppress(OSError):
            if (edited := self.path.stat().st_mtime_ns) != self._edited:
                self._edited = edited
                self._try(self.path)

    async def choose(self) -> None:
        from reviewtui.browser.screens.dialogs import Picker

        files, before = theme_files(), self.path
        names = sorted(files, key=lambda name: name != before.stem)

        def keep(chosen: int | None) -> None:
            with self._app.telling_faults():
                self._use(before if chosen is None else files[names[chosen]])
                if chosen is not None:
                    remember_theme(names[chosen])

        picker = Picker("Theme", names, lambda at: self._try(files[names[at]]))
        await self._app.push_screen(picker.add_class("undimmed"), keep)

    def _try(self, path: Path) -> None:
        with self._app.telling_faults():
            self._use(path)

    def _use(self, path: Path) -> None:
        colours = load_theme(path)
        self.path, self.palette = path, Palette(colours, wants_no_colour())
        with suppress(OSError):
            self._edited = path.stat().st_mtime_ns
        # Textual restyles only when the name changes.
        theme = textual_theme(f"reviewtui-{next(self._loads)}", colours, wants_no_colour())
        self._app.register_theme(theme)
        self._app.theme = theme.name
