"""What a column's name says about it, by the table in `names.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_A-Za-z]+")
_ANYWHERE = ("personal", "reply", "answer", "asks_rating")
"""Other words count only at the end of a longer one. To wrongly leave a column out is the lesser harm."""
WEAK_TEXT = 3
"""From this tier on, a name is as likely a product's description as a review."""


class Match(NamedTuple):
    """The lesser is the better."""

    indirect: bool
    """Only the last part of a nested name matched."""
    tier: int
    place: int


@cache
def table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


@cache
def listed(kind: str) -> frozenset[str]:
    return frozenset(map(key, table()["names"][kind].split()))


def pattern(kind: str) -> str:
    """An expression that Python and Polars read alike."""
    return str(table()["patterns"][kind])


def phrases(kind: str) -> list[str]:
    return re.split(r"[|\n]", table()["values"][kind].strip())


@lru_cache(16384)
def key(name: str) -> str:
    return re.sub(r"[\W_]", "", _unaccented(name).casefold())


def words(name: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(_unaccented(name))]


@lru_cache(16384)
def has_word(name: str, kind: str) -> bool:
    """Words run together in Chinese, and in a name like `reviewername`."""
    known, joined = listed(kind), key(name)
    if not known.isdisjoint([*words(name), joined]) or any(w in joined for w in known if not w.isascii()):
        return True
    is_inside = joined.__contains__ if kind in _ANYWHERE else joined.endswith
    return any(is_inside(word) for word in known if len(word) >= 4)


def is_reply(name: str) -> bool:
    return has_word(name, "reply") or has_word(name, "answer")


@lru_cache(16384)
def match(name: str, role: str) -> Match | None:
    for indirect, spelling in _spellings(name) if not is_reply(name) else ():
        if found := _places(role).get(spelling):
            return Match(indirect, *found)
    return None


def is_missing(name: str) -> bool:
    """Whether it only stands in for a header that the column lacks."""
    return bool(re.fullmatch(r"column \d+", name))


def is_known(name: str) -> bool:
    return len(name) < 80 and any(spelling in _all_names() for _, spelling in _spellings(name))


def habit(header: Iterable[str], setting: str) -> Any:
    """The usual `date_order` or `rating_scale` of tables with this header, or None."""
    keys = set(map(key, header))
    return next(
        (known.get(setting) for known in table()["habits"] if keys >= set(known["columns"].split())), None
    )


@cache
def _places(role: str) -> dict[str, tuple[int, int]]:
    tiers = enumerate(table()["roles"][role])
    return {key(name): (tier, place) for tier, names in tiers for place, name in enumerate(names.split())}


@cache
def _all_names() -> frozenset[str]:
    return frozenset(name for role in table()["roles"] for name in _places(role))


def _unaccented(name: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))


@lru_cache(4096)
def _spellings(name: str) -> list[tuple[bool, str]]:
    """The keys to look up, best first, and whether each is indirect."""
    # "(UTC)", the "(2)" of a repeated name and the "about X?" of a question are no part of it.
    parts = re.sub(r"\s*[(（\[][^()（）\[\]]*[)）\]]$| about .*\?$", "", name).split(".")
    if len(parts) > 1 and key(parts[-1]) in listed("wrappers"):
        parts.pop()
    bare = ".".join(parts)
    spellings = [(False, key(name)), (False, key(bare))]
    for prefix in sorted(filter(key(bare).startswith, listed("prefixes"))):
        rest = key(bare).removeprefix(prefix)
        # "User ID" and "Customer since" are about a person; "User rating" is not.
        if prefix.startswith("review") or any(rest in _places(role) for role in ("text", "rating")):
            spellings.append((False, rest))
    if len(parts) > 1 and not has_word(".".join(parts[:-1]), "personal"):
        spellings += [(True, key("".join(parts[-2:])))]
        if not has_word(parts[-2], "entity") and key(parts[-1]) != "id":
            spellings += [(True, key(parts[-1]))]
    return spellings
