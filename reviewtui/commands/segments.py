"""`reviewtui segments`."""

from engine.corpus import CorpusOptions
from reviewtui.commands.common import (
    Choices,
    CorpusPath,
    analysed,
    open_corpus,
    print_lines,
    with_analysis_options,
)
from reviewtui.commands.corpus_options import with_corpus_options


@with_corpus_options
@with_analysis_options
def command(path: CorpusPath, options: CorpusOptions, choices: Choices) -> None:
    """Print every pro and con, as JSON Lines."""
    from engine.spans import segment_lines

    print_lines(segment_lines(analysed(open_corpus(path, options, choices))))
