"""The command line, the screens, and the names of the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.corpus import CorpusOptions
from engine.errors import Cancelled, InputError, ReviewError, UsageError
from engine.observer import Observer
from engine.settings import Settings
from engine.version import __version__

if TYPE_CHECKING:
    from engine.api import summarise
    from engine.summary.exports import render
    from engine.summary.filters import Filter
else:
    _HEAVY = {
        "summarise": "engine.api",
        "render": "engine.summary.exports",
        "Filter": "engine.summary.filters",
    }

    def __getattr__(name):
        """The engine is imported on first use, so that `--help` and the first screen do not wait for it."""
        if name not in _HEAVY:
            raise AttributeError(name)
        return getattr(import_module(_HEAVY[name]), name)


__all__ = [
    "Cancelled",
    "CorpusOptions",
    "Filter",
    "InputError",
    "Observer",
    "ReviewError",
    "Settings",
    "UsageError",
    "__version__",
    "render",
    "summarise",
]
