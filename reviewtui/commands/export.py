"""`reviewtui export`."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.corpus import CorpusOptions
from engine.errors import InputError, UsageError
from engine.summary.exports import USUAL_TOP, Format, check_target, format_of, render, save
from reviewtui.commands.common import Choices, CorpusPath, analysed, open_corpus, with_analysis_options
from reviewtui.commands.corpus_options import with_corpus_options

if TYPE_CHECKING:
    from engine.summary.tally import PointOrder

_ORDERS: dict[str, PointOrder] = {
    "reviews": "most said",
    "impact": "most stars",
    "growth": "fastest growing",
}


@with_corpus_options
@with_analysis_options
def command(
    path: CorpusPath,
    entity: Annotated[
        list[str] | None,
        typer.Option(
            "--entity",
            "-e",
            metavar="PRODUCT",
            help="Only this product; a few words of its name will do. Can be repeated.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", readable=False, help="Write here, not to standard output."
        ),
    ] = None,
    format: Annotated[Format | None, typer.Option(help="The default is the file's extension, or md.")] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Set the two to four products given side by side.")
    ] = False,
    together: Annotated[
        bool, typer.Option("--together", help="One summary of all products as if they were one.")
    ] = False,
    top: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="COUNT", help="Pros and cons to list; 0 for all. The default is 10 in md, else 50."
        ),
    ] = None,
    sort: Annotated[
        Literal["reviews", "impact", "growth"], typer.Option(help="What puts a point first.")
    ] = "reviews",
    search: Annotated[str, typer.Option(metavar="WORDS", help="Count only reviews with these words.")] = "",
    stars: Annotated[
        str, typer.Option(metavar="RANGE", help="Only reviews with these stars: 4, 1-2 or 1,5.")
    ] = "",
    since: Annotated[
        str, typer.Option(metavar="DATE", help="Only from 2024, 2024-03 or 2024-03-15 on.")
    ] = "",
    until: Annotated[
        str, typer.Option(metavar="DATE", help="Only up to the end of this year, month or day.")
    ] = "",
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Only reviews with this value. Can be repeated."),
    ] = None,
    *,
    options: CorpusOptions,
    choices: Choices,
) -> None:
    """Write a summary as Markdown, JSON or CSV."""
    from engine.features.edits import load_edits
    from engine.summary.catalogue import Catalogue
    from engine.summary.filters import Filter, parse_day, parse_stars
    from engine.summary.index import Index, unanalysed
    from engine.summary.summarise import choose, summary_of

    wanted = Filter(
        search, parse_stars(stars), parse_day(since), parse_day(until, last=True), _facets(where or [])
    )
    format = format or (format_of(output) if output else "md")
    corpus = open_corpus(path, options, choices)
    output = None if output == Path("-") else output
    if output:
        check_target(output, corpus)
    catalogue = Catalogue(unanalysed(corpus, load_edits(corpus.folder)).corpus, wanted)
    products = choose(catalogue, entity or (), together, compare)
    if wanted and not any(len(catalogue.reviews(product)) for product in products):
        raise InputError(f"No review passes the filter ({wanted}). Loosen it.")
    top = USUAL_TOP[format] if top is None else top or None
    index = Index(analysed(corpus))
    # A summary is many objects and no garbage. Searching it for some took a third of the time.
    gc.set_threshold(1_000_000)
    summary = summary_of(index, catalogue, products, top, _ORDERS[sort], compare)
    if output:
        save(summary, format, output)
    else:
        sys.stdout.write(render(summary, format))


def _facets(conditions: list[str]) -> dict[str, tuple[str, ...]]:
    facets: dict[str, tuple[str, ...]] = {}
    for condition in conditions:
        column, equals, value = map(str.strip, condition.partition("="))
        if not equals:
            raise UsageError(f"--where takes a column and a value, such as variant=Black, not {condition!r}.")
        facets[column] = (*facets.get(column, ()), value)
    return facets
