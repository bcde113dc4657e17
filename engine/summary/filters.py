"""Which reviews count, and how that is typed. Instant to import."""

import re
from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from engine.errors import UsageError

STARS = range(1, 6)
LONGEST_SEARCH = 200


@dataclass(frozen=True)
class Filter:
    text: str = ""
    """Words and "quoted phrases" that a review must all hold, in any letter case."""
    stars: tuple[int, ...] = ()
    since: date | None = None
    until: date | None = None
    facets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values allowed in each of some of the corpus's own columns."""

    def __post_init__(self) -> None:
        if len(self.text) > LONGEST_SEARCH:
            raise UsageError(f"A search can have at most {LONGEST_SEARCH} characters.")
        if self.since and self.until and self.since > self.until:
            raise UsageError(f"The dates are the wrong way round: {self.since} is after {self.until}.")

    def __bool__(self) -> bool:
        return bool(str(self))

    def __str__(self) -> str:
        parts = [
            " and ".join(f"“{term}”" for term in self.terms),
            self.stars and f"{format_stars(self.stars)} star{'s' * (self.stars != (1,))}",
            self.since and f"from {self.since}",
            self.until and f"to {self.until}",
            *(f"{name} {' or '.join(values)}" for name, values in self.facets.items()),
        ]
        return ", ".join(part for part in parts if part)

    @property
    def terms(self) -> list[str]:
        found = re.findall(r'["“]([^"”]*)["”]?|(\S+)', self.text)
        return [term for phrase, word in found if (term := phrase.strip() or word)]


def has_words(name: str, typed: str) -> bool:
    """How a name is searched for: by every word typed, in any order and letter case."""
    name = name.casefold()
    return all(word in name for word in typed.casefold().split())


def parse_stars(written: str) -> tuple[int, ...]:
    """`4`, `1-2` or `1,5`. Nothing means any."""
    stars: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*", "-", written).replace(",", " ").split():
        if not re.fullmatch("[1-5](-[1-5])?", part):
            raise UsageError(f"Stars go from 1 to 5, written as 4, 1-2 or 1,5, not {written!r}.")
        low, high = sorted((int(part[0]), int(part[-1])))
        stars.update(range(low, high + 1))
    return tuple(sorted(stars))


def format_stars(stars: tuple[int, ...]) -> str:
    is_range = len(stars) > 1 and stars[-1] - stars[0] == len(stars) - 1
    return f"{stars[0]}-{stars[-1]}" if is_range else ",".join(map(str, stars))


def parse_day(written: str, *, last: bool = False) -> date | None:
    """A year or a month stands for its first day, or its `last`. Nothing means no limit."""
    if not written.strip():
        return None
    try:
        if match := re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", written.strip()):
            year, month = int(match[1]), int(match[2] or (12 if last else 1))
            return date(year, month, int(match[3] or (monthrange(year, month)[1] if last else 1)))
    except ValueError:
        pass
    raise UsageError(f"A date is written as 2024, 2024-03 or 2024-03-15, not {written!r}.")
