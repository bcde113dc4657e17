"""The words around a span, and the best of them to quote for a point."""

import re
from bisect import bisect_left, bisect_right
from unicodedata import east_asian_width

import numpy as np

from engine.corpus.model import TEXTS
from engine.summary.index import NO_POINT
from engine.summary.links import places, rows_of
from engine.summary.model import Quote
from engine.summary.tally import Tally

REACH = 90
"""How far a quotation goes on each side of its span, in characters. Wide ones say more, so get half."""
CANDIDATES = 4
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


class Quoter:
    """Finds the plainest sentence for each of a product's points, and avoids using one twice."""

    def __init__(self, tally: Tally) -> None:
        self._tally, self._used = tally, set[str]()
        columns = tally.index.segment_rows.columns
        rows = rows_of(columns["review"], tally.reviews)
        # A broad point may have no words but those of its cases.
        broader = tally.index.within[columns["point"][rows]]
        is_case = broader != NO_POINT
        point = np.append(columns["point"][rows], broader[is_case])
        is_own = np.arange(len(point)) < len(rows)
        rows = np.append(rows, rows[is_case])
        rating = tally.catalogue.rating[columns["review"][rows]]
        agrees = np.where(columns["positive"][rows], rating >= 4, rating <= 3)
        may_be_plain = columns["end"][rows] - columns["start"][rows] == tally.wording_lengths(point)
        merit = columns["confidence"][rows] + 0.2 * agrees + 0.3 * is_own
        order = np.lexsort((-merit - 0.5 * may_be_plain, point))
        order = order[places(point[order]) < CANDIDATES]
        self._points, self._merits = point[order].tolist(), merit[order].tolist()
        self._places = [columns[name][rows[order]].data for name in ("review", "field", "start", "end")]

    def quote(self, point: int) -> Quote:
        catalogue, wording = self._tally.catalogue, self._tally.wording(point).casefold()
        reviews, fields, starts, ends = self._places
        candidates = []
        for at in range(bisect_left(self._points, point), bisect_right(self._points, point)):
            text = sentence_around(catalogue.text(reviews[at], TEXTS[fields[at]]), starts[at], ends[at])
            is_whole = len(text) in GOOD_LENGTH and "…" not in (text[0], text[-1])
            faults = 0.5 * (wording not in text.casefold()) + 0.3 * (not is_whole) + (text in self._used)
            candidates.append((faults - self._merits[at], at, text))
            if not faults:
                break
        _, at, text = min(candidates)
        self._used.add(text)
        source = catalogue.review(reviews[at])
        return Quote(text, source.id, source.rating, source.date)
