"""The unit dictionary, and quantities in text."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.corpus.sheets.wording import spaced
from engine.features.lexicon import UNSPACED, Terms, atoms, spellings
from engine.text.languages import LANGUAGES

MONEY = "money"
"""The one measure whose signs stand before the number."""
_LONGEST_SPELLING = 4
_LATEST_NUMBER = 6
_GRID = re.compile(r"(\d{3,4}) ?[x×*] ?(\d{3,4})(?![\d.]| ?[x×*]| ?[cm]m)")
_CODE = re.compile(r"(?<![\d.])[2-5]G(?![A-Za-z])|[A-WYZa-wyz]\d[A-Za-z\d]*")
"""The network `4G` and the model `LPDDR5X` are not quantities."""


class Unit(NamedTuple):
    name: str
    measure: str
    size: float


class Quantity(NamedTuple):
    number: float
    units: tuple[Unit, ...]
    """Several where the spelling is ambiguous, as ounces are."""


@cache
def units() -> dict[Terms, tuple[Unit, ...]]:
    found: dict[Terms, tuple[Unit, ...]] = {}
    for language in LANGUAGES.values():
        for measure, sizes in language.data["units"].items():
            for entry, size in sizes.items():
                for spelling in dict.fromkeys(map(atoms, spellings(entry))):
                    found[spelling] = (*found.get(spelling, ()), Unit(spellings(entry)[0], measure, size))
    return found


def number(atom: str) -> float | None:
    if not atom[0].isdecimal():
        return None
    digits = re.sub(r",(?=\d{3}(?!\d))", "", atom).replace(",", ".")
    return float(digits) if digits.count(".") < 2 and len(digits) < 16 else None


@lru_cache(2**16)
def first_quantity(value: str) -> Quantity | None:
    """The quantity that a sheet's value leads with. One deep in a description is something else's."""
    if grid := _GRID.match(value):
        return Quantity(int(grid[1]) * int(grid[2]), units()[atoms("px")])
    plain = re.sub(r"(?<=\d)G(?![A-Za-z])", "GB", _CODE.sub(" code ", value[:40]))
    return next(_quantities(atoms(plain)), None)


def _quantities(parts: Terms) -> Iterator[Quantity]:
    for position, part in enumerate(parts[:_LATEST_NUMBER]):
        if (amount := number(part)) is None:
            continue
        before = units().get(parts[max(position - 1, 0) : position], ())
        if before and before[0].measure == MONEY:
            yield Quantity(amount, before)
        after = parts[position + 1 :]
        spelled = (after[:size] for size in range(_LONGEST_SPELLING, 0, -1) if after[:size] in units())
        if spelling := next(spelled, None):
            is_year = 1900 < amount < 2100 and units()[spelling][0].measure == "time"
            is_product = spelling == ("x",) and len(after) > 1
            if not is_year and not is_product:
                yield Quantity(amount, units()[spelling][: 1 if spelling == ("g",) else None])


@lru_cache(2**16)
def split_unit(name: str) -> tuple[str, str]:
    """`Weight (g)` as `Weight` and `g`. Any other remark in brackets is dropped."""
    bare = " ".join(re.sub(r"[(（\[][^()（）\[\]]*[)）\]]", " ", spaced(name)).split()).strip(" ?*-:") or name
    unit = next((note for note in re.findall(r"[(（\[]([^()（）\[\]]+)", name) if atoms(note) in units()), "")
    bare = re.sub(rf"(?<=[{UNSPACED}]{{2}})\d$", "", bare)  # A second camera is still a camera.
    words = bare.split()
    if (
        not unit
        and len(words) > 1
        and words[-1].lower() in ("mm", "cm", "kg", "g", "oz", "lbs", "inch", "inches")
    ):
        return " ".join(words[:-1]).removesuffix(" in"), words[-1]
    return bare, unit
