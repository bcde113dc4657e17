"""How sheets write things: the lists in each language's `features.toml`, and names and values made plain."""

import re
import unicodedata
from functools import cache, lru_cache

from engine.corpus.cleaning import clean_name
from engine.text.languages import LANGUAGES

LONGEST_VALUE = 200
_HUMP = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Z][a-z])(?=[A-Z][a-z]{2})|_"
)
_PYTHON_LIST = re.compile(r"""^\[['"]|['"]\]$|['"](?=, ['"])|(?<=['"], )['"]""")


def entries(text: str) -> list[str]:
    """The items of a list in a data file."""
    return [entry for part in re.split(r"[,\n]", text) if (entry := part.strip())]


@cache
def known(name: str) -> frozenset[str]:
    """A list of `[sheets]` in all languages, each entry as `plain` gives it."""
    lists = (language.data["sheets"].get(name, "") for language in LANGUAGES.values())
    return frozenset(plain(entry) for text in lists for entry in entries(text))


@cache
def pattern(name: str) -> re.Pattern[str]:
    """An expression of `[sheets]` in all languages."""
    tables = (language.data["sheets"] for language in LANGUAGES.values())
    return re.compile("|".join(f"(?:{table[name]})" for table in tables if name in table), re.I | re.X)


def spaced(name: str) -> str:
    """`MaxResolution` and `max_resolution` as two words. `WiFi` and `mAh` stay whole."""
    return " ".join((name.replace("_", " ") if " " in name else _HUMP.sub(" ", name)).split())


@lru_cache(maxsize=2**16)
def plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", spaced(unicodedata.normalize("NFKC", name)).casefold()))


@lru_cache(maxsize=2**16)
def tidy_name(name: str) -> str:
    return clean_name(name).strip(" :：")


@lru_cache(maxsize=2**16)
def tidy_value(value: str) -> str:
    """On one line, without the page's link text. Empty for a placeholder."""
    lines = _PYTHON_LIST.sub("", value[: 5 * LONGEST_VALUE].strip()).splitlines()
    parts = (pattern("link_text").sub("", line).strip(" ,，;；/\t") for line in lines)
    value = clean_name("; ".join(filter(None, parts)))
    if not any(map(str.isalnum, value)) or (len(value) < 40 and plain(value) in known("placeholders")):
        return {"✓": "Yes", "✔": "Yes", "✗": "No", "✘": "No"}.get(value, "")
    return value if len(value) <= LONGEST_VALUE else value[: LONGEST_VALUE - 1] + "…"
