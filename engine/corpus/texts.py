"""From a cell to the words that a reviewer wrote."""

import ast
import json
import re
import warnings
from contextlib import suppress
from functools import cache
from typing import Any

import polars as pl

from engine.corpus import names
from engine.corpus.cleaning import clean_text, rewrite

_LIST = r"""(?s)^\[\s*(?:["'].*["']\s*|null)?\]$"""
_EMAIL = r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}"
_PASTED_REPLY = names.pattern("pasted_reply")
_BUTTON = r"\n(?:Read|Show|See) (?:more|less)$"
_TRANSLATED = r"(?s)^.*?\(Translated by Google\)\s*(.*?)\s*(?:\(Original\).*)?$"


def review_text(cells: pl.Series) -> pl.Series:
    """Empty where there is only a placeholder."""
    texts = clean_text(join_lists(cells))
    texts = rewrite(texts, _PASTED_REPLY, lambda some: some.str.replace(_PASTED_REPLY, ""))
    texts = rewrite(texts, _BUTTON, lambda some: some.str.replace(_BUTTON, ""))
    texts = rewrite(texts, "@", lambda some: some.str.replace_all(_EMAIL, "[e-mail]"))
    texts = rewrite(texts, r"\(Translated by Google\)", lambda some: some.str.replace(_TRANSLATED, "${1}"))
    return blank(texts, "placeholders")


def join_lists(cells: pl.Series) -> pl.Series:
    return rewrite(cells, _LIST, lambda lists: pl.Series([_join(text) for text in lists]))


def blank(texts: pl.Series, kind: str) -> pl.Series:
    """Empty the texts that are only one of the listed phrases."""
    return rewrite(texts, _pattern(kind), lambda some: some.str.head(0))


@cache
def _pattern(kind: str) -> str:
    phrases = (
        re.escape(phrase).replace(r"\ ", " ").replace(",", "[,， ]*") for phrase in names.phrases(kind)
    )
    return rf"(?i)^(?:{'|'.join(phrases)})[!！。. ]*$"


def _join(text: str) -> str:
    """The items of a list, a line each, whether it was written as JSON or printed by Python."""
    for parse in (json.JSONDecoder(strict=False).decode, _python_literal):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            items = [item for item in parse(text) if item is not None]
            return "\n".join(items).encode(errors="ignore").decode()
    return text


def _python_literal(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text)
