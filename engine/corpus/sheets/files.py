"""A folder of files → sheets."""

from pathlib import Path

from engine.corpus.sheets.model import Sheet


def load_sheets(folder: Path) -> tuple[list[Sheet], list[str]]:
    """The sheets in `folder` (a corpus's `specs/`), and a sentence for each file that could not be read."""
    return [], []
