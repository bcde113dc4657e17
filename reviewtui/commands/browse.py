"""`reviewtui open`."""

import sys

from engine.corpus import CorpusOptions
from engine.errors import UsageError
from reviewtui.commands.common import Choices, CorpusPath, open_corpus, with_analysis_options
from reviewtui.commands.corpus_options import with_corpus_options


@with_corpus_options
@with_analysis_options
def command(path: CorpusPath, *, options: CorpusOptions, choices: Choices) -> None:
    """Browse pros and cons, with the reviews behind each."""
    from engine.segments.procedure import parse_patterns, parse_procedure

    parse_procedure(choices.get("procedure", "default"))
    parse_patterns(choices.get("patterns", "product"))
    # Textual reads standard input and draws on standard error.
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        # A fault in the corpus matters more than the lack of a terminal, so it is found first.
        if (corpus := open_corpus(path, options)).reviews.is_empty():
            from engine.pipeline import analyse

            analyse(corpus)
        raise UsageError("The browser needs a terminal. For a report, use `reviewtui export`.")

    from reviewtui.browser.launch import browse

    browse(path, options, choices)
