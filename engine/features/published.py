"""Mentions by the published methods alone, to compare the default with."""

import polars as pl

from engine.analysis import Analysis
from engine.corpus import Corpus
from engine.errors import InputError
from engine.features.lexicon import UNSPACED, stem
from engine.features.mentions import Finder, in_reviews
from engine.features.merge import merge_sheets, sheet_tree
from engine.features.names import Names
from engine.features.tree import FeatureTree
from engine.progress import Progress, silent
from engine.text.languages import LANGUAGES
from engine.text.reading import FIELD, FIELDS, Reading
from engine.text.tokens import tokenize


def by_sheets(corpus: Corpus, progress: Progress = silent) -> Analysis:
    """Meng and Wang's method, with no reader, segmenter or tagger."""
    if not corpus.sheets:
        raise InputError(f"{corpus.folder} has no spec sheets to match. Put them in a folder called specs.")
    tree, families = sheet_tree(corpus.sheets), merge_sheets(tuple(corpus.sheets))[1]
    reading = _cut_at_spaces(corpus.reviews)
    progress(0.5)
    finder = Finder(reading, tree, Names(tree, families), families.kinds)
    spans = finder.from_sheets(tree, [])
    mentions = spans.with_columns(finder.settle(spans, spans)).drop_nulls("feature")
    return _only_mentions(corpus, tree, in_reviews(mentions, reading))


def by_frequency(corpus: Corpus, progress: Progress = silent) -> Analysis:
    """Hu and Liu's method, which needs tags but no sheets."""
    from engine.features.frequent import frequent_features
    from engine.text.read import read_reviews

    reading = read_reviews(corpus.reviews, progress)
    tree, mentions = frequent_features(reading)
    return _only_mentions(corpus, tree, in_reviews(mentions, reading))


def _only_mentions(corpus: Corpus, tree: FeatureTree, mentions: pl.DataFrame) -> Analysis:
    nothing = pl.DataFrame()
    return Analysis(corpus, corpus.settings, nothing, nothing, nothing, tree, mentions, nothing, pl.Series())


def _cut_at_spaces(reviews: pl.DataFrame) -> Reading:
    """A reading with no marks, in which a run of unspaced characters is one token."""
    fields = reviews.with_row_index("review").unpivot(FIELDS, index="review", variable_name="field")
    fields = fields.filter(pl.col("value") != "").cast({"field": FIELD}).sort("review", "field")
    texts = fields["value"].str.replace_all(f"([{UNSPACED}]) ", "$1,")
    for language in LANGUAGES.values():
        texts = language.simplify(texts)
    tokens = tokenize(texts, next(language for language in LANGUAGES.values() if language.separator))
    forms = tokens.words.str.to_lowercase()
    return Reading(
        pl.DataFrame({"form": forms, "stem": pl.Series(list(map(stem, forms)), dtype=pl.String)}),
        pl.DataFrame({"word": tokens.word, "start": tokens.start, "end": tokens.end}),
        fields["review", "field"][tokens.text].with_columns(first=tokens.bounds[:-1], stop=tokens.bounds[1:]),
        pl.DataFrame(),
        pl.DataFrame(),
    )
