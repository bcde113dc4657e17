"""`reviewtui check`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.corpus import CorpusOptions
from reviewtui.commands.common import CorpusPath, open_corpus
from reviewtui.commands.corpus_options import with_corpus_options

if TYPE_CHECKING:
    import polars as pl

    from engine.corpus import Corpus
    from engine.corpus.model import FileReport

_LABELS = {
    "text": "text",
    "follow_up": "follow-up",
    "title": "title",
    "pros": "pros",
    "cons": "cons",
    "entity": "product",
    "product_id": "product id",
    "rating": "rating",
    "best_rating": "best rating",
    "date": "date",
    "id": "id",
    "status": "status",
    "answers": "reply to",
    "facet": "filters",
    "unused": "not used",
}
_PRODUCTS_SHOWN = 10


@with_corpus_options
def command(path: CorpusPath, options: CorpusOptions) -> None:
    """Show what was read, as what, and what was skipped and why."""
    print("\n".join(describe(open_corpus(path, options))))


def describe(corpus: Corpus) -> Iterator[str]:
    reviews = corpus.reviews
    products = reviews["entity"].value_counts().sort("count", "entity", descending=[True, False])
    yield (
        f"{_count(len(reviews), 'review')} of {_count(len(products), 'product')}"
        f" in {_count(len(corpus.files), 'file')}, {_count(corpus.skipped, 'row')} skipped,"
        f" {_count(len(corpus.sheets), 'spec sheet')}"
    )
    first = 0
    for file in corpus.files:
        yield f"\n{file.name} ({file.layout})"
        yield from (
            f"  {label:<11} {text}" for label, text in _file_lines(file, reviews.slice(first, file.rows))
        )
        first += file.rows
    shown = [f"{count:>7,}  {name}" for name, count in products.head(_PRODUCTS_SHOWN).iter_rows()]
    more = [f"{'':7}  and {len(products) - len(shown):,} more"] if len(products) > len(shown) else []
    yield from _section("Products", shown + more)
    sheets = [
        f"{sheet.name}: {_count(len(sheet.specs), 'value')}, {sheet.product or 'no product'}"
        for sheet in corpus.sheets
    ]
    yield from _section("Spec sheets", sheets)
    yield from _section(
        "Not read as reviews", [f"{name} {reason}" for name, reason in sorted(corpus.passed_over.items())]
    )


def _file_lines(file: FileReport, rows: pl.DataFrame) -> Iterator[tuple[str, str]]:
    yield "kept", _count(file.rows, "review")
    yield from (("skipped", f"{count:,} {reason}") for reason, count in file.skipped.items())
    remarks = {}
    if rated := rows["rating"].count():
        scale = f"out of {file.scale}, " if file.scale else ""
        remarks["rating"] = f"  ({scale}{rated:,} rated, mean {rows['rating'].sum() / rated:.2f} of 5)"
    if dated := rows["date"].count():
        remarks["date"] = f"  ({dated:,} dated, {rows['date'].min()!s} to {rows['date'].max()!s})"
    for role, label in _LABELS.items():
        if columns := file.columns.get(role):
            yield label, ", ".join(f'"{name}"' for name in columns) + remarks.get(role, "")
        elif role == "entity" and not file.columns.get("product_id"):
            yield label, "the file's name (--entity-column chooses a column)"
    yield from (("note", note) for note in file.notes)


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"\n{title}", *(f"  {line}" for line in lines)] if lines else []


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
