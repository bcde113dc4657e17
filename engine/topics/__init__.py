"""Tokens → the fitted joint sentiment-topic model. Numba and SciPy load only when a fit starts."""

from collections.abc import Callable
from importlib import import_module

from engine.errors import UsageError
from engine.progress import Progress, silent
from engine.segments.procedure import parse_patterns, parse_procedure
from engine.settings import Settings
from engine.text.reading import Reading
from engine.topics.model import TopicModel
from engine.topics.report import TopicReport

__all__ = ["TopicModel", "TopicReport", "Watch", "check_settings", "fit_model", "warm_up"]

Watch = Callable[[TopicReport], None]
MOST_TOPICS = 500


def check_settings(settings: Settings) -> None:
    """Raises `UsageError` for settings that make no sense."""
    parse_procedure(settings.procedure)
    parse_patterns(settings.patterns)
    if not 1 <= settings.topics <= MOST_TOPICS:
        raise UsageError(f"The number of topics must be from 1 to {MOST_TOPICS}, not {settings.topics}.")
    if settings.schedule not in ("auto", "paper"):
        raise UsageError(f"There is no schedule called {settings.schedule!r}. Use auto or paper.")
    if settings.seed < 0:
        raise UsageError(f"The seed must be 0 or more, not {settings.seed}.")


def fit_model(
    reading: Reading, settings: Settings, progress: Progress = silent, watch: Watch | None = None
) -> TopicModel:
    """Fit the model, showing `watch` how it stands now and then. Raises `UsageError` for bad settings."""
    check_settings(settings)
    from engine.topics.fit import fit

    return fit(reading, settings, progress, watch)


def warm_up() -> None:
    """Load SciPy and the sampler, compiling it on the first run after an install. Safe in any thread."""
    import_module("engine.topics.fit")
