"""How long other ways take over a corpus on every core: a part is timed, and scaled to the whole."""

import os
import re
from collections.abc import Callable
from time import perf_counter

import polars as pl

SWEEPS, TIMED_SWEEPS = 2000, 10
TAGGED_REVIEWS, TAUGHT_REVIEWS = 600, 200


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def do_it_yourself(texts: pl.Series) -> tuple[float, float]:
    """Seconds for NLTK's perceptron tagger, and for 2,000 sweeps of tomotopy's LDA with 14 topics.

    The tagger is credited with perfect use of every core, and LDA is spared the stop words.
    """
    import tomotopy
    from nltk.tag import PerceptronTagger

    from engine.text.languages import LANGUAGES

    part, tagger = _sentences(texts.sample(TAGGED_REVIEWS, seed=0)), PerceptronTagger()
    tagging = seconds(lambda: tagger.tag_sents(part)) * len(texts) / TAGGED_REVIEWS / os.process_cpu_count()

    stop, lda = LANGUAGES["en"].listed("stop"), tomotopy.LDAModel(k=14, seed=0)
    for text in texts:
        lda.add_doc([word for word in re.findall("[a-z']+", text.lower()) if word not in stop])
    lda.train(TIMED_SWEEPS, workers=os.process_cpu_count())
    return tagging, seconds(
        lambda: lda.train(TIMED_SWEEPS, workers=os.process_cpu_count())
    ) * SWEEPS / TIMED_SWEEPS


def transformer(texts: pl.Series, name: str) -> float:
    """Seconds for a teacher to label the words, in batches of like length, and in bfloat16 if faster."""
    from training.teacher import Teacher

    part, teacher = _sentences(texts.sample(TAUGHT_REVIEWS, seed=0)), Teacher(name)
    teacher.label(part[:300])
    return seconds(lambda: teacher.label(part)) * len(texts) / TAUGHT_REVIEWS


def _sentences(texts: pl.Series) -> list[list[str]]:
    from engine.text.languages import LANGUAGES
    from training.plain import sentences_of

    return sentences_of(texts.to_list(), LANGUAGES["en"])
