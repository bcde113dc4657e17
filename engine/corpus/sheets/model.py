"""A spec sheet, whatever form it was saved in."""

from dataclasses import dataclass
from typing import NamedTuple


class Spec(NamedTuple):
    path: tuple[str, ...]
    """The headings above it, then its own name, all as written."""
    value: str
    """Empty where the sheet has a placeholder."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Its file's path under `specs/`, with `#` and a number where the file holds several."""
    specs: tuple[Spec, ...]
    labels: tuple[str, ...] = ()
    """The names and ids of a product that it carries."""
    product: str | None = None
    """The `entity` that it belongs to."""
