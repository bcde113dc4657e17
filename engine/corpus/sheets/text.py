"""Markdown, indented lists and `key: value` lines → a sheet."""

import re
from collections.abc import Iterator

from engine.corpus.sheets.model import Sheet
from engine.corpus.sheets.outline import LONGEST_NAME, Entry, Line, make_sheet, nest
from engine.corpus.sheets.wording import pattern

_PAIR = re.compile(
    rf"(.{{0,{LONGEST_NAME}}}?)(?:：|(?<!\d):(?!//)|:(?!\d|//)|\t| = | [–—] |(?<=\S) {{3}}|\.{{3,}})(.*)",
    re.S,
)
_MARKS = re.compile(r"(?P<indent>\s*)(?:(?P<hashes>#{1,6}) +|(?P<bullet>[-*+–] +|[•·▪●] *|\d{1,2}[.)] +))?")
_RULE = re.compile(r"[\s|:=*_-]*")
_EMPHASIS = re.compile(r"\*\*|__|`|!?\[([^\[\]]*)\]\([^()]*\)")
_HEADING, _PLAIN = 7, 8
"""Depths after Markdown's six: a line that stands alone, and any other."""


def split_pair(text: str) -> Entry | None:
    """A name and its value. Only the first separator counts, and the colon of `16:9` is none."""
    match = _PAIR.fullmatch(text)
    return Entry(match[1].strip(), match[2].strip(" \t:：")) if match else None


def sheet_from_text(name: str, text: str) -> Sheet:
    lines = list(_lines(text))
    title = ""
    if len(lines) > 1 and _is_title(lines):
        title = lines.pop(0).entry.name
    if not any(line.entry.value or line.depth[1:] > (0,) for line in lines):
        return Sheet(name, ())
    return make_sheet(name, nest(lines if not lines[0].entry.value else _unsectioned(lines)), title)


def _lines(text: str) -> Iterator[Line]:
    rows = [row for row in text.splitlines() if row.strip()]
    glued = 2 * sum(split_pair(row.strip()) is None for row in rows) > len(rows)
    for row, following in zip(rows, [*rows[1:], "."], strict=False):
        heads_table = "|" in row and "|" in following and _RULE.fullmatch(following)
        if heads_table or _RULE.fullmatch(row):
            continue
        marks = _MARKS.match(row)
        assert marks
        content = _EMPHASIS.sub(r"\1", row[marks.end() :]).strip()
        indent = len(marks["indent"].expandtabs(4)) + bool(marks["bullet"])
        if marks["hashes"]:
            yield Line((len(marks["hashes"]), 0), Entry(content))
        elif content.startswith("|"):
            cells = [cell.strip() for cell in content.strip("|").split("|")]
            yield Line((_PLAIN, indent), Entry(cells[0], " ".join(cells[1:])))
        elif (pair := split_pair(content)) and pair.value:
            yield Line((_PLAIN, indent), pair)
        elif glued and not indent and not row.endswith("\t") and (pairs := _unglued(content)):
            yield from (Line((_PLAIN, 0), pair) for pair in pairs)
        else:
            yield Line((_PLAIN if indent else _HEADING, indent), pair or Entry(content))


def _unglued(text: str) -> list[Entry]:
    """The pairs of a line whose separators were lost when it was pasted."""
    names = list(pattern("glued_names").finditer(text))
    ends = [name.start() for name in names[1:]] + [len(text)]
    return [Entry(name[0], text[name.end() : end].strip()) for name, end in zip(names, ends, strict=False)]


def _is_title(lines: list[Line]) -> bool:
    first, second = lines[:2]
    if first.entry.value:
        return False
    peers = sum(line.depth == first.depth and not line.entry.value for line in lines)
    is_long = len(first.entry.name) > 20 and any(map(str.isdigit, first.entry.name))
    return is_long or (first.depth[0] < _PLAIN and (peers == 1 or second.depth == first.depth))


def _unsectioned(lines: list[Line]) -> Iterator[Line]:
    """In a sheet that opens with no heading, a bare line heads only what is indented under it.

    Otherwise it is the rest of a value, and so are the rows after it that codes such as `L` or `MP4` name.
    """
    within_value = False
    for line, following in zip(lines, [*lines[1:], lines[-1]], strict=True):
        name, value, _ = line.entry
        if line.depth[0] == _HEADING and following.depth[1] == 0:
            within_value = True
        elif within_value:
            within_value = len(name) == 1 or (name[:3].isupper() and name[:3].isascii())
        yield Line((_PLAIN, 0), Entry("", f"{name} {value}")) if within_value else line
