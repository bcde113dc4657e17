"""Text with roles, measured in terminal cells. Nothing here is ever parsed as markup."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from rich.cells import cell_len, set_cell_size

Part = tuple[str, str]
"""Text, and the roles that the theme styles it by, joined by spaces."""
Line = list[Part]
Mark = tuple[int, int, str]
"""A start, an end and roles."""

DOT: Part = (" · ", "muted")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_PIECE = re.compile(rf"\n| +|[{_WIDE}][，。！？；：、）”,]?|[^ \n{_WIDE}]+")


def harmless(text: str) -> str:
    """Of the same length, with nothing that a terminal would obey."""
    return text if text.isprintable() else _CONTROLS.sub(lambda c: " " if c[0].isspace() else "�", text)


def width_of(line: Line) -> int:
    return sum(cell_len(harmless(text)) for text, _ in line)


def fit(line: Line, width: int, align: Literal["left", "right"] = "left") -> Line:
    """Exactly that wide: padded, or cut with an ellipsis."""
    line = [(harmless(text), roles) for text, roles in line if text]
    sizes = [cell_len(text) for text, _ in line]
    if (spare := width - sum(sizes)) >= 0:
        padding = [(" " * spare, "")] if spare else []
        return line + padding if align == "left" else padding + line
    cut: Line = []
    for (text, roles), size in zip(line, sizes, strict=True):
        if size >= width:
            return [*cut, (set_cell_size(text, width - 1) + "…", roles)] if width > 0 else cut
        cut.append((text, roles))
        width -= size
    return cut


def spread(left: Line, right: Line, width: int) -> Line:
    """The right side whole, and the left in what remains."""
    return fit(left, width - width_of(right)) + right


def joined(lines: Iterable[Line], between: Part = DOT) -> Line:
    return [part for line in lines if line for part in (between, *line)][1:]


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Break at spaces, at line breaks and between wide characters. Later lines are indented."""
    width = max(width, indent + 2)
    lines: list[Line] = [[]]
    used = 0
    for text, roles in line:
        for piece in _PIECE.findall(text):
            for bit in [piece] if cell_len(harmless(piece)) <= width - indent else piece:
                size = cell_len(harmless(bit))
                if bit == "\n" or used + size > width:
                    lines.append([(" " * indent, "")])
                    used = indent
                    if bit.isspace():
                        continue
                lines[-1].append((bit, roles))
                used += size
    return lines


def marked(text: str, marks: Sequence[Mark]) -> Line:
    """Marks may overlap, and reach beyond the text."""
    cuts = sorted({0, len(text), *(min(max(at, 0), len(text)) for mark in marks for at in mark[:2])})
    return [
        (text[first:stop], " ".join(dict.fromkeys(r for start, end, r in marks if start <= first < end)))
        for first, stop in pairwise(cuts)
    ]


def restyled(line: Line, roles: str) -> Line:
    return [(text, f"{own} {roles}") for text, own in line]
