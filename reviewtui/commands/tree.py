"""`reviewtui tree`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.corpus import CorpusOptions
from engine.errors import InputError
from engine.summary.wording import counted
from reviewtui.commands.common import Choices, CorpusPath, analysed, open_corpus, warn, with_analysis_options
from reviewtui.commands.corpus_options import with_corpus_options

if TYPE_CHECKING:
    from engine.features.tree import FeatureTree

_SHOWN_ALIASES = 3


@with_corpus_options
@with_analysis_options
def command(
    path: CorpusPath,
    options: CorpusOptions,
    choices: Choices,
    format: Annotated[Literal["text", "json"], typer.Option(help="JSON adds the sources.")] = "text",
    sheets_only: Annotated[
        bool, typer.Option("--sheets-only", help="Leave out what is mined from reviews.")
    ] = False,
) -> None:
    """Print the whole feature tree, mentioned or not. Spec sheets alone are enough."""
    corpus = open_corpus(path, options, choices)
    if not (sheets_only or corpus.reviews.is_empty()):
        tree = analysed(corpus).tree
    elif corpus.sheets:
        from engine.features.edits import edit_tree, load_edits
        from engine.features.merge import sheet_tree

        tree = edit_tree(sheet_tree(corpus.sheets), load_edits(corpus.folder), warn)
    else:
        raise InputError(f"{corpus.folder} has no spec sheets. Put them in a folder called specs.")
    print(json.dumps(tree.outline(), ensure_ascii=False) if format == "json" else "\n".join(_lines(tree)))


def _lines(tree: FeatureTree, feature: int = 0, stem: str = "", indent: str = "") -> Iterator[str]:
    node = tree[feature]
    sheets = len({sheet for sheet, _ in tree.sources(feature)})
    notes = [
        "mined" * node.mined,
        counted(sheets, "sheet") * bool(sheets),
        f"also {', '.join(node.aliases[:_SHOWN_ALIASES])}" * bool(node.aliases),
    ]
    yield "  · ".join(filter(None, [stem + node.name + f" ({node.unit})" * bool(node.unit), *notes]))
    for child in (children := tree.children(feature)):
        twig, trunk = ("└─ ", "   ") if child == children[-1] else ("├─ ", "│  ")
        yield from _lines(tree, child, indent + twig, indent + trunk)
