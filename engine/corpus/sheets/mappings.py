"""Nested, flat and record-style data → sheets."""

from collections.abc import Mapping
from typing import Any

from engine.corpus.sheets.model import Sheet, Spec


def sheet_from_mapping(name: str, mapping: Mapping[str, Any], product: str | None = None) -> Sheet:
    """It has no `specs` if the mapping names no feature."""
    return Sheet(name, tuple(Spec((key,), str(value)) for key, value in mapping.items()), product=product)
