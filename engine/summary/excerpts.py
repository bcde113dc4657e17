"""The words around a span, and the best of them to quote for a point."""

import re
from collections.abc import Container
from unicodedata import east_asian_width

from engine.summary.index import Span
from engine.summary.model import Quote
from engine.summary.tally import Tally

REACH = 90
"""How far a quotation goes on each side of its span, in characters. Wide ones say more, so get half."""
CANDIDATES = 8
GOOD_LENGTH = range(25, 160)
_SENTENCE_END = re.compile(r"[.!?…]+[\"'”’)]*(?=\s)|[。！？；]+”?|\n")


def sentence_around(text: str, start: int, end: int) -> str:
    """A long sentence is cut between words, with "…" to say so."""
    reach = REACH // 2 if east_asian_width(text[start]) == "W" else REACH
    first, stop = max(start - reach, 0), min(end + reach, len(text))
    opening = closing = ""
    if ends := list(_SENTENCE_END.finditer(text, first, start)):
        first = ends[-1].end()
    elif first:
        first, opening = max(text.find(" ", first, start), first), "…"
    if found := _SENTENCE_END.search(text, end - 1, stop):
        stop = max(found.end(), end)
    elif stop < len(text):
        stop, closing = space if (space := text.rfind(" ", end, stop)) >= 0 else stop, "…"
    return opening + " ".join(text[first:stop].split()) + closing


def best_quote(tally: Tally, point: int, wording: str, used: Container[str] = ()) -> Quote:
    """Of some reviews spread over time, the one that makes the point most plainly."""
    reviews = tally.point_reviews(point)

    def merit(candidate: tuple[int, Span, str]) -> float:
        review, span, text = candidate
        rating = tally.catalogue.rating[review]
        agrees = bool(rating >= 4 if span.positive else rating <= 3)
        is_plain = wording.casefold() in text.casefold()
        is_whole = len(text) in GOOD_LENGTH and "…" not in (text[0], text[-1])
        return span.confidence + 0.5 * is_plain + 0.3 * is_whole + 0.2 * agrees - (text in used)

    candidates = [
        (review, span, sentence_around(tally.catalogue.text(review, span.field), span.start, span.end))
        for review in reviews[:: 1 + (len(reviews) - 1) // CANDIDATES].tolist()
        for span in tally.index.segments(review)
        if span.point == point
    ]
    review, _, text = max(candidates, key=merit)
    source = tally.catalogue.review(review)
    return Quote(text, source.id, source.rating, source.date)
