"""Reading and writing `features.toml`. Each call raises `InputError` if the file cannot be used."""

from pathlib import Path

from engine.features.edits.model import Edit, Edits


def load_edits(folder: Path) -> Edits:
    return ()


def add_edit(folder: Path, edit: Edit) -> Edits:
    """Save one more edit, and return them all."""
    raise NotImplementedError


def undo_edit(folder: Path) -> Edits:
    """Take the last edit out of the file, if it has any, and return those left."""
    raise NotImplementedError
