"""The files that an evaluation compares against: reference pros and cons, and labelled sentences."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from engine.corpus.cleaning import clean_name, clean_text
from engine.corpus.source import Source
from engine.errors import InputError

_SIDES = {"positive": True, "negative": False, "neutral": None, "conflict": None}


def find_beside(folder: Path, name: str) -> Path | None:
    """The JSON Lines file of that name, gzipped or not."""
    return next(
        (path for suffix in ("jsonl", "jsonl.gz") if (path := folder / f"{name}.{suffix}").is_file()), None
    )


def load_reference(path: Path) -> pl.DataFrame:
    """A row an item: `entity`, `positive`, `text`."""
    items = []
    for record, fault in _records(path, 'like {"entity": "…", "pros": ["…"], "cons": ["…"]}'):
        entity, sides = record.get("entity"), [record.get("pros") or [], record.get("cons") or []]
        are_lists = all(
            isinstance(side, list) and all(isinstance(text, str) for text in side) for side in sides
        )
        if not isinstance(entity, str | int) or not are_lists:
            raise fault
        for positive, texts in zip((True, False), sides, strict=True):
            items += [(clean_name(_whole(str(entity))), positive, _whole(text)) for text in texts]
    table = pl.DataFrame(
        items, {"entity": pl.String, "positive": pl.Boolean, "text": pl.String}, orient="row"
    )
    return table.with_columns(text=clean_text(table["text"]))


def load_labelled(path: Path) -> pl.DataFrame:
    """A row a phrase to classify: `text`, the phrase's `start` and `end` in it, and `positive`.

    The phrase is the opinion's words or, where none are marked, a whole text whose labels agree.
    """
    phrases: list[tuple[str, int, int, bool | None]] = []
    shape = (
        'like {"text": "…", "polarity": "positive"}, or have "opinions", each with "opinion" and "polarity"'
    )
    for record, fault in _records(path, shape):
        text, opinions = record.get("text"), record.get("opinions", [record])
        if not isinstance(text, str) or not isinstance(opinions, list):
            raise fault
        if not all(
            isinstance(opinion, dict) and str(opinion.get("polarity")) in _SIDES for opinion in opinions
        ):
            raise fault
        text = _whole(text)
        agree = len({opinion["polarity"] for opinion in opinions}) == 1
        for opinion in opinions:
            words, positive = opinion.get("opinion"), _SIDES[opinion["polarity"]]
            if words and isinstance(words, str) and (start := text.find(words)) >= 0:
                phrases.append((text, start, start + len(words), positive))
            elif agree:
                phrases.append((text, 0, len(text), positive))
    schema = pl.Schema({"text": pl.String, "start": pl.Int32, "end": pl.Int32, "positive": pl.Boolean})
    table = pl.DataFrame(phrases, schema, orient="row").drop_nulls().unique(maintain_order=True)
    if table.is_empty():
        raise InputError(f"{clean_name(path.name)} has no sentence that is labelled positive or negative.")
    return table


def _records(path: Path, shape: str) -> Iterator[tuple[dict[str, Any], InputError]]:
    """Each line's object, and the error to raise if it is not of the right shape."""
    source = Source(path, clean_name(path.name))
    for first, block in source.line_blocks():
        for number, line in enumerate(block.split("\n"), first):
            if line.strip():
                fault = source.fault(f"each line must be {shape}.", number)
                try:
                    record = json.loads(line)
                except ValueError, RecursionError:
                    raise fault from None
                if not isinstance(record, dict):
                    raise fault
                yield record, fault


def _whole(text: str) -> str:
    """JSON can spell half of an emoji, which is not Unicode."""
    return text.encode(errors="replace").decode()
