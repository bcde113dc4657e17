"""A review's text with its pros, cons and search hits marked."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from reviewtui.browser.charts import SIDE, SIGN
from reviewtui.browser.lines import Line, Mark, marked

if TYPE_CHECKING:
    from engine.summary.catalogue import Catalogue
    from engine.summary.index import Span

FIELD_LABELS = {"pros": "Pros: ", "cons": "Cons: "}


def marks(text: str, spans: Sequence[Span], patterns: Sequence[str]) -> list[Mark]:
    """A mere mention is marked first, so that a pro or con around it keeps its colour."""
    found = [(span.start, span.end, "accent mark") for span in spans if span.positive is None]
    found += [
        (span.start, span.end, f"{SIDE[span.positive]} mark") for span in spans if span.positive is not None
    ]
    return found + [(*hit.span(), "hit") for pattern in patterns for hit in re.finditer(pattern, text)]


def signed_text(
    text: str, spans: Sequence[Span], patterns: Sequence[str], first: int = 0, stop: int | None = None
) -> Line:
    """Each pro and con starts with its sign, so that they are told apart with no colour."""
    part = text[first:stop]
    found = [(start - first, end - first, roles) for start, end, roles in marks(text, spans, patterns)]
    signs, reach = {}, {True: 0, False: 0}
    for span in sorted(spans, key=lambda span: span.start):
        if span.positive is not None:
            if span.start >= reach[span.positive]:
                signs[span.start - first] = span.positive
            reach[span.positive] = max(reach[span.positive], span.end)
    line: Line = []
    at = 0
    for words, roles in marked(part, [mark for mark in found if mark[1] > 0 and mark[0] < len(part)]):
        line.append((SIGN[signs[at]] + words if at in signs else words, roles))
        at += len(words)
    return line


def snippet(
    catalogue: Catalogue, review: int, spans: Sequence[Span], width: int, *, from_start: bool
) -> Line:
    """One line of a review, around its first span or else its first search hit."""
    texts, patterns = catalogue.texts(review), catalogue.patterns
    hits = ((field, *hit.span()) for p in patterns for field in texts if (hit := re.search(p, texts[field])))
    # The body says more than the title does.
    places = sorted(spans, key=lambda span: (span.positive is None, span.field == "title"))
    place = places[0][:3] if places and not from_start else next(hits, None)
    fields = list(texts)
    field, start, end = place or (fields[0] if fields else "", 0, 0)
    line: Line = []
    for name in fields[fields.index(field) :] if fields else []:
        text, label = texts[name], FIELD_LABELS.get(name, "")
        first = _lead_in(text, start, end, width - len(label)) if name == field else 0
        own = signed_text(
            text, [span for span in spans if span.field == name], patterns, first, first + 2 * width
        )
        line += [(" · " * bool(line) + label + "…" * bool(first), "muted")]
        line += [(_flat(words), roles) for words, roles in own]
    return line


def _flat(text: str) -> str:
    return text.replace("\n", " · ")


def _lead_in(text: str, start: int, end: int, width: int) -> int:
    """Where to begin so that the span shows whole, with as much before it as after."""
    room = max(width - cell_len(_flat(text[start:end])) - 3, 0)
    before = max(room // 2, room - cell_len(_flat(text[end : end + width])))
    first = max(start - before, 0)
    while cell_len(_flat(text[first:start])) > before:
        first += 1
    space = text.find(" ", first - 1, min(start, first + 12))
    return space + 1 if first and space >= 0 else first
