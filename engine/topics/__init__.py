"""Tokens → the fitted joint sentiment-topic model. Numba and SciPy load only when a fit starts."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.progress import Progress, silent
from engine.settings import Settings
from engine.topics.report import TopicReport

if TYPE_CHECKING:
    from engine.text.reading import Reading
    from engine.topics.model import TopicModel

Watch = Callable[[TopicReport], None]


def fit_model(
    reading: "Reading", settings: Settings, progress: Progress = silent, watch: Watch | None = None
) -> "TopicModel":
    """Fit the model, showing `watch` how it stands now and then. Raises `UsageError` for bad settings."""
    from engine.topics.fit import fit

    return fit(reading, settings, progress, watch)


def warm_up() -> None:
    """Load SciPy and the sampler, compiling it on the first run after an install. Safe in any thread."""
    from engine.topics.fit import load_kernels

    load_kernels()
