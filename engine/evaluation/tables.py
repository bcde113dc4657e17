"""An evaluation as plain tables, Markdown or JSON."""

import json
from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Any

import polars as pl

from engine.evaluation.experiments import PATTERN_PROCEDURE, Evaluation

_Cells = list[list[str]]
_LEGEND = (
    "Figures are percentages. Ps and Rs are the segments' mean overlap with their best reference item. Pe is "
    "the share of an entity's segments that are useful, and Re the share of its reference that they recover. "
    "P and R average the two levels, and F is their harmonic mean."
)


def as_json(evaluation: Evaluation) -> str:
    def nested(table: pl.DataFrame) -> dict[str, Any]:
        rows: dict[str, Any] = {}
        for row in table.with_columns(pl.selectors.float().round(4)).iter_rows(named=True):
            name, side = row.pop("name"), row.pop("side")
            rows.setdefault(name, {})[side] = row
        return rows

    document = {
        "seeds": evaluation.seeds,
        "reference": evaluation.reference,
        "patterns": nested(evaluation.by_pattern),
        "procedures": nested(evaluation.by_procedure),
        "classifiers": nested(evaluation.by_classifier),
        "notes": evaluation.notes,
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def as_text(evaluation: Evaluation) -> str:
    blocks = [_scope(evaluation)]
    for title, cells in _tables(evaluation):
        # A side's name stands once, above its columns.
        sides, measures = zip(*(heading.rpartition(" ")[::2] for heading in cells[0]), strict=True)
        opens = [side != before for side, before in zip(sides, ("", *sides), strict=False)]
        above = [side * is_first for side, is_first in zip(sides, opens, strict=True)]
        rows = _padded([above, list(measures), *cells[1:]])
        gaps = ["   " if is_first else " " for is_first in opens]
        lines = (
            "".join(gap + cell for gap, cell in zip(gaps, row, strict=True))[1:].rstrip() for row in rows
        )
        blocks.append("\n".join([title, *lines]))
    return "\n\n".join([*blocks, *(fill(text, 80) for text in _legend(evaluation))]) + "\n"


def as_markdown(evaluation: Evaluation) -> str:
    blocks = [_scope(evaluation)]
    for title, cells in _tables(evaluation):
        header, *rows = _padded(cells)
        rule = ["-" * len(header[0]), *("-" * (len(heading) - 1) + ":" for heading in header[1:])]
        blocks += [f"### {title}", "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])]
    return "\n\n".join([*blocks, *_legend(evaluation)]) + "\n"


def _scope(evaluation: Evaluation) -> str:
    seeds, counts = evaluation.seeds, evaluation.reference
    runs = f"Mean of seeds {seeds[0]} to {seeds[-1]}." if len(seeds) > 1 else f"Seed {seeds[0]}."
    reference = "Reference entities: {entities:,}, with {pros:,} pros and {cons:,} cons. ".format(**counts)
    return reference + runs if counts["entities"] else runs


def _legend(evaluation: Evaluation) -> list[str]:
    return [_LEGEND] if len(evaluation.by_procedure) else []


def _tables(evaluation: Evaluation) -> Iterator[tuple[str, _Cells]]:
    levels = ["Ps", "Rs", "Pe", "Re"]
    for title, first, table, measures in [
        (f"By pattern, with {PATTERN_PROCEDURE} (Tables 5 and 6)", "pattern", evaluation.by_pattern, levels),
        ("By procedure (Tables 7 and 8)", "procedure", evaluation.by_procedure, [*levels, "P", "R", "F"]),
        ("Labelled phrases (section 5.2)", "classifier", evaluation.by_classifier, ["accuracy", "phrases"]),
    ]:
        if len(table):
            yield title, _cells(table, first, measures)


def _cells(table: pl.DataFrame, first: str, measures: Sequence[str]) -> _Cells:
    sides = table["side"].unique(maintain_order=True)
    rows: dict[str, list[str]] = {}
    for row in table.iter_rows(named=True):
        figures = (f"{row[name]:,}" if name == "phrases" else f"{row[name] * 100:.1f}" for name in measures)
        rows.setdefault(row["name"], [row["name"]]).extend(figures)
    return [[first, *(f"{side} {name}" for side in sides for name in measures)], *rows.values()]


def _padded(cells: _Cells) -> _Cells:
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)] for row in cells]
