"""Saved web pages → a sheet."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from engine.corpus.sheets.model import Sheet
from engine.corpus.sheets.outline import LONGEST_NAME, Entry, Line, make_sheet, nest
from engine.corpus.sheets.text import split_pair

_CHROME = ["script", "style", "noscript", "template", "svg", "nav", "footer", "aside", "select", "button"]
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_BLOCKS = "div, p, li, tr, dl, table, ul, h1, h2, h3, h4, h5, h6"
_CAPTION, _ROW = (7,), (8,)
"""Depths after the headings': a line that stands alone, and a name with its value."""
_ENOUGH = 3
"""Rows in tables and definition lists. With as many, the rest of the page is taken for furniture."""


def sheet_from_page(name: str, html: str) -> Sheet:
    page = LexborHTMLParser(html)
    page.strip_tags(_CHROME)
    for node in page.css("br, li"):
        node.insert_before("\n")
    title = page.css_first("h1") or page.css_first("title")
    lines: list[Line] = []
    for loose in (False, True):
        if page.body and _rows(lines) < _ENOUGH:
            lines = list(_lines(page.body, loose))
    return make_sheet(name, _filled(nest(lines)), _text(title) if title else "")


def _lines(node: LexborNode, loose: bool) -> Iterator[Line]:
    """With `loose`, any block of two parts counts as a row, as on pages that are laid out without tables."""
    parts = [part for part in node.iter() if part.is_element_node]
    if node.tag in _HEADINGS:
        if node.tag != "h1":
            yield Line((_HEADINGS[node.tag],), Entry(_text(node)))
    elif node.tag == "tr":
        yield from _table_row(parts)
    elif node.tag == "dt":
        yield Line(_ROW, Entry(_text(node)))
    elif node.tag == "dd":
        inner = [line for part in parts for line in _lines(part, loose)]
        yield from inner if _rows(inner) > 1 else [Line(_ROW, Entry("", _text(node)))]
    elif loose and (pair := _loose_pair(node, parts)):
        yield Line(_ROW, pair)
    elif any(part.css_first(_BLOCKS) or part.tag in ("dt", "dd") for part in parts):
        for part in parts:
            yield from _lines(part, loose)
    elif loose and (pairs := list(filter(None, map(split_pair, node.text().strip().splitlines())))):
        yield from (Line(_ROW, pair) for pair in pairs)
    elif 0 < len(text := _text(node)) <= LONGEST_NAME // 2 and not node.css_first("a"):
        yield Line(_CAPTION, Entry(text))


def _table_row(cells: list[LexborNode]) -> Iterator[Line]:
    if not cells or (len(cells) > 1 and all(cell.tag == "th" for cell in cells)):
        return
    inner = list(_lines(cells[-1], loose=True))
    if len(cells) <= 2 and _rows(inner) > 1 and cells[-1].css_first("table, dl, li > span, li > b"):
        yield from [Line(_CAPTION, Entry(_text(cell))) for cell in cells[:-1]] + inner
        return
    if len(cells) == 1 or (len(cells) == 3 and "rowspan" in cells[0].attributes):
        yield Line(_CAPTION, Entry(_text(cells[0])))
        cells = cells[1:]
    # Two pairs may stand side by side.
    width = 2 if len(cells) == 4 and cells[2].tag == cells[0].tag != cells[1].tag else max(len(cells), 1)
    for first in range(0, len(cells), width):
        value = " ".join(cell.text().strip() for cell in cells[first + 1 : first + width])
        yield Line(_ROW, Entry(_text(cells[first]), value))


def _loose_pair(node: LexborNode, parts: list[LexborNode]) -> Entry | None:
    if node.tag not in ("li", "p", "div") or not parts or parts[0].tag in ("a", *_HEADINGS):
        return None
    name, whole = parts[0].text().strip(), node.text().strip()
    is_flat = not any(inner.css_first(_BLOCKS) for part in parts for inner in part.iter())
    is_pair = len(parts) <= (2 if node.tag == "div" else 3) and parts[0].tag not in ("p", "li")
    if is_flat and is_pair and whole.startswith(name) and (value := whole[len(name) :].strip(" \n:：")):
        return Entry(name, value)
    return None


def _filled(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Without the headings that head nothing."""
    entries = tuple(entry._replace(below=_filled(entry.below)) for entry in entries)
    continued = {index - 1 for index, entry in enumerate(entries) if not entry.name}
    return tuple(
        entry for index, entry in enumerate(entries) if entry.value or entry.below or index in continued
    )


def _rows(lines: list[Line]) -> int:
    return sum(bool(line.entry.value) for line in lines)


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())
