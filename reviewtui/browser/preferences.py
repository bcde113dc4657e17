"""The user's settings for the browser, and the reading of the TOML files that they keep."""

import os
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from engine.errors import InputError
from engine.saving import write_whole

VERSION = 1


def config_folder() -> Path:
    return Path(os.environ.get("REVIEWTUI_CONFIG") or user_config_path("reviewtui"))


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def read_versioned(path: Path) -> dict[str, Any]:
    """A missing file is an empty one. Raises `InputError`."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML in UTF-8: {error}.") from error
    if (version := document.pop("version", VERSION)) != VERSION:
        raise InputError(
            f"{path} has version {version!r}, and this reviewtui reads {VERSION}. Upgrade to use it."
        )
    return document


@dataclass(frozen=True)
class Preferences:
    theme: str = "dark"
    keys: dict[str, str] = field(default_factory=dict)
    """An action's name, and the keys that replace its own, joined by commas."""


def load_preferences() -> Preferences:
    document = read_versioned(settings_file())
    theme, keys = document.get("theme", Preferences.theme), document.get("keys", {})
    if not isinstance(theme, str):
        raise InputError(f'{settings_file()}: theme must be a name, such as "light".')
    if not isinstance(keys, dict) or not all(isinstance(k, str) and all(k.split(",")) for k in keys.values()):
        raise InputError(f'{settings_file()}: under [keys], write lines such as export = "x,ctrl+e".')
    return Preferences(theme, keys)


def remember_theme(name: str) -> None:
    """Keeps the rest of the file as it is, and raises `InputError` rather than spoil it."""
    import tomlkit

    path = settings_file()
    read_versioned(path)
    try:
        document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else f"version = {VERSION}\n")
        document["theme"] = name
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, tomlkit.dumps(document))
    except OSError as error:
        raise InputError(
            f"The theme is not remembered: {path} cannot be written ({error.strerror})."
        ) from error
