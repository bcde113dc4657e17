"""Themes: a few colours in a data file, turned into styles for the roles that text is drawn in."""

from dataclasses import dataclass
from pathlib import Path

from rich.style import Style
from textual.color import Color, ColorParseError
from textual.theme import Theme

from engine.errors import InputError
from reviewtui.browser.preferences import config_folder, read_versioned
from reviewtui.bundled import bundled

COLOURS = ("background", "text", "muted", "border", "selection", "accent", "pro", "con", "mixed", "star")


@dataclass(frozen=True)
class Colours:
    dark: bool
    named: dict[str, Color]


def theme_files() -> dict[str, Path]:
    """The user's own replace bundled ones of the same name."""
    folders = bundled("themes"), config_folder() / "themes"
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def load_theme(path: Path) -> Colours:
    """A colour left out is that of the bundled dark or light theme. Raises `InputError`."""
    document = read_versioned(path)
    dark, given = document.get("dark", True), document.get("colours", {})
    if not isinstance(dark, bool) or not isinstance(given, dict) or {*document} - {"dark", "colours"}:
        raise InputError(f"{path}: a theme has dark = true or false, and a table [colours].")
    base = read_versioned(bundled("themes") / f"{'dark' if dark else 'light'}.toml")["colours"]
    named = {}
    for name, value in (base | given).items():
        if name not in COLOURS:
            raise InputError(f"{path}: no colour is called {name!r}. Use {', '.join(COLOURS)}.")
        try:
            named[name] = Color(*Color.parse(str(value)).rgb)
        except (ColorParseError, ValueError) as error:
            raise InputError(f'{path}: {name} must be a colour such as "#7fd69a", not {value!r}.') from error
    return Colours(dark, named)


def textual_theme(name: str, colours: Colours, no_colour: bool) -> Theme:
    """For the borders and the stock widgets."""
    named = {role: colour.hex for role, colour in colours.named.items()}
    emphasis = "reverse" if no_colour else "none"
    return Theme(
        name=name,
        dark=colours.dark,
        primary=named["accent"],
        accent=named["accent"],
        success=named["pro"],
        error=named["con"],
        warning=named["star"],
        foreground=named["text"],
        background=named["background"],
        surface=named["background"],
        panel=named["selection"],
        variables={
            "border": named["accent"],
            "border-blurred": named["border"],
            "foreground-muted": named["muted"],
            "block-cursor-background": named["selection"],
            "block-cursor-foreground": named["text"],
            "block-cursor-blurred-background": named["selection"],
            "block-cursor-blurred-text-style": emphasis,
            "input-cursor-text-style": emphasis,
        },
    )


class Palette(dict[str, Style]):
    """The style of any roles joined by spaces. Each role that means something also shows with no colour."""

    def __init__(self, colours: Colours, no_colour: bool) -> None:
        named = {role: colour.rich_color for role, colour in colours.named.items()}
        faint = colours.named["background"].blend(colours.named["selection"], 0.55).rich_color
        self._base = Style(color=named["text"], bgcolor=named["background"])
        self._roles = {role: Style(color=colour) for role, colour in named.items()} | {
            "bold": Style(bold=True),
            "key": Style(color=named["accent"], bold=True),
            "mark": Style(bold=True, underline=True),
            "hit": Style(color=named["star"], reverse=True),
            "cursor": Style(bgcolor=named["selection"], reverse=no_colour or None),
            "trail": Style(bgcolor=faint),
        }

    def __missing__(self, roles: str) -> Style:
        self[roles] = Style.chain(self._base, *(self._roles[role] for role in roles.split()))
        return self[roles]
