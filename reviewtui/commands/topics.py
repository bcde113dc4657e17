"""`reviewtui topics`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from engine.corpus import CorpusOptions
from reviewtui.commands.common import Choices, CorpusPath, analysed, open_corpus, with_analysis_options
from reviewtui.commands.corpus_options import with_corpus_options

if TYPE_CHECKING:
    from engine.topics.report import TopicReport

_POLAR_WORDS = 30


@with_corpus_options
@with_analysis_options
def command(
    path: CorpusPath,
    options: CorpusOptions,
    choices: Choices,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to print them.")] = "text",
) -> None:
    """Print the topics and the learned polarities of words."""
    report = analysed(open_corpus(path, options, choices)).topics
    assert report
    if format == "json":
        print(json.dumps(asdict(report), indent=2, ensure_ascii=False))
    else:
        print("\n".join(_lines(report)))


def _lines(report: TopicReport) -> Iterator[str]:
    if not report.topics:
        yield "No topics: the reviews have no words in English or Chinese to learn from."
        return
    for number, topic in enumerate(report.topics, 1):
        yield f"{number}. {topic.label} · {topic.share:.0%} of the talk, {topic.positive_share:.0%} positive"
        yield from _listed("about", topic.aspect_words)
        yield from _listed("positive", topic.positive_words)
        yield from _listed("negative", topic.negative_words)
        yield ""
    if report.polarities:
        yield "Learned polarities, strongest first (without the seed words)"
        yield from _listed("positive", report.positive_words(_POLAR_WORDS))
        yield from _listed("negative", report.negative_words(_POLAR_WORDS))
        yield ""
    sweeps = max(report.likelihood)
    yield f"Log likelihood {report.likelihood[sweeps]:.3f} a word, after {sweeps:,} sweeps."


def _listed(heading: str, words: list[str]) -> Iterator[str]:
    """The words under a hanging heading, wrapped between words at the terminal's width in cells."""
    from shutil import get_terminal_size

    from rich.cells import cell_len

    width, line = min(get_terminal_size().columns, 120), f"   {heading:<9}"
    margin = len(line)
    for word in [*(f" {word}," for word in words[:-1]), *(f" {word}" for word in words[-1:])]:
        if len(line) > margin and cell_len(line + word) > width:
            yield line
            line = " " * margin
        line += word
    if words:
        yield line
