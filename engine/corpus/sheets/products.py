"""Which product a sheet describes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from engine.corpus.sheets.model import Sheet

_WORD = re.compile(r"[0-9]+|[a-z]+|[^\W_]|\+")
_LONGEST_LABEL = 40
"""In words."""
_SHORTEST_PART = 4
"""In characters: a shorter name, such as the id `2`, must be the whole of a label."""
_EDITIONS = frozenset({"pro", "plus", "max", "mini", "lite", "ultra", "se", "xl", "s", "+"})
"""After a product's name, these make it another product's."""

Words = tuple[str, ...]


def assign_products(
    sheets: Iterable[Sheet], products: Mapping[str, str], stated: Mapping[str, str] | None = None
) -> list[Sheet]:
    """Give each sheet that has no product the one whose name or id it carries, if there is just one.

    `products` maps every name and id to its entity. `stated` maps a sheet's name to a name or id, and wins.
    """
    entities: dict[Words, set[str]] = defaultdict(set)
    for name, entity in products.items():
        entities[_words(name)].add(entity)

    def product_of(sheet: Sheet) -> str | None:
        if stated and sheet.name in stated:
            return products.get(stated[sheet.name], stated[sheet.name])
        if sheet.product is not None:
            return sheet.product
        carried = {part for label in sheet.labels for part in _parts(_words(label)) if part in entities}
        longest = max(map(len, carried), default=0)
        found = {entity for part in carried if len(part) == longest for entity in entities[part]}
        return found.pop() if len(found) == 1 else None

    return [replace(sheet, product=product_of(sheet)) for sheet in sheets]


def _words(name: str) -> Words:
    return tuple(word for word in _WORD.findall(name.casefold()) if word != "and")[:_LONGEST_LABEL]


def _parts(label: Words) -> Iterator[Words]:
    """The label, and each stretch of it that could be a product's name beside a shop's or a colour's."""
    if label:
        yield label
    for stop in range(1, len(label) + 1):
        following = label[stop] if stop < len(label) else ""
        if following in _EDITIONS or (following.isdigit() and not label[stop - 1].isdigit()):
            continue
        for first in range(stop):
            text = "".join(label[first:stop])
            if len(text) >= _SHORTEST_PART and not text.isdigit():
                yield label[first:stop]
