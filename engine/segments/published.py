"""The paper's procedures (section 4.2): the patterns' matches, passed through classifiers and filters."""

import numpy as np
import polars as pl

from engine.arrays import Flags, Floats, Ints
from engine.progress import Progress, part, silent
from engine.segments.patterns import match_patterns
from engine.segments.procedure import parse_patterns, parse_procedure
from engine.segments.sentiwordnet import swn_polarity
from engine.settings import Settings
from engine.text.reading import Reading
from engine.topics.model import TopicModel, best_column

TOP_ASPECT_WORDS, TOP_SENTIMENT_WORDS, TOP_RIVAL_WORDS = 200, 100, 300


def run_procedure(
    reading: Reading, model: TopicModel, settings: Settings, progress: Progress = silent
) -> pl.DataFrame:
    """The segments that `settings.procedure` keeps. The paper has no degrees of `confidence`, so it is 1."""
    steps = parse_procedure(settings.procedure).steps
    segments = match_patterns(reading, parse_patterns(settings.patterns))
    for done, step in enumerate(steps):
        progress(done / len(steps))
        match step:
            case "SEN":
                segments = segments.with_columns(positive=model.polarity(reading, *_spans(segments))[0] >= 0)
            case "SWN":
                segments = segments.with_columns(positive=swn_polarity(reading, *_spans(segments)) >= 0)
            case "AW":
                segments = segments.filter(_has_top_aspect_word(segments, reading, model))
            case "SW":
                segments = segments.filter(_has_top_sentiment_word(segments, reading, model))
            case "RANK":
                segments = _likelier_half(segments, reading, model)
            case "ASUM" | "JST":
                within_step = part(progress, done / len(steps), (done + 1) / len(steps))
                segments = _through_rival(step, segments, reading, settings, within_step)
    return segments.drop("pattern", "negated").with_columns(confidence=pl.lit(1, pl.Float32))


def _spans(segments: pl.DataFrame) -> tuple[Ints, Ints]:
    return segments["first"].to_numpy(), segments["stop"].to_numpy()


def _has_top_aspect_word(segments: pl.DataFrame, reading: Reading, model: TopicModel) -> Flags:
    term, span = model.vocabulary.within(reading, *_spans(segments))
    topic = model.topics(reading, *_spans(segments))
    return _has_top_word(model.aspect_words, TOP_ASPECT_WORDS, term, span, topic)


def _has_top_sentiment_word(segments: pl.DataFrame, reading: Reading, model: TopicModel) -> Flags:
    term, span = model.vocabulary.within(reading, *_spans(segments))
    cell = _cells(segments["positive"], model.topics(reading, *_spans(segments)), model.topic_count)
    words = model.sentiment_words.reshape(-1, 2 * model.topic_count)
    return _has_top_word(words, TOP_SENTIMENT_WORDS, term - model.vocabulary.aspects, span, cell)


def _likelier_half(segments: pl.DataFrame, reading: Reading, model: TopicModel) -> pl.DataFrame:
    topic = model.topics(reading, *_spans(segments))
    likelihood = model.log_probability(reading, *_spans(segments), topic, segments["positive"].to_numpy())
    rank = pl.col("likelihood").rank("ordinal", descending=True)
    ranked = segments.with_columns(topic=topic, likelihood=likelihood)
    return ranked.filter((2 * rank <= pl.len() + 1).over("topic", "positive")).select(segments.columns)


def _through_rival(
    name: str, segments: pl.DataFrame, reading: Reading, settings: Settings, progress: Progress
) -> pl.DataFrame:
    """Filter by the likeliest side and topic. A side that an earlier step has given is kept."""
    from engine.topics.rivals import fit_rival

    rival = fit_rival(name, reading, settings, progress)
    term, span = rival.vocabulary.within(reading, *_spans(segments))
    words = rival.words.reshape(-1, 2 * settings.topics)
    if "positive" not in segments.columns:
        cell = best_column(np.log(words), term, span, len(segments))
        segments = segments.with_columns(positive=cell < settings.topics)
    topics = [best_column(np.log(rival.words[:, side]), term, span, len(segments)) for side in (0, 1)]
    topic = np.where(segments["positive"].to_numpy(), *topics)
    cell = _cells(segments["positive"], topic, settings.topics)
    return segments.filter(_has_top_word(words, TOP_RIVAL_WORDS, term, span, cell))


def _cells(positive: pl.Series, topic: Ints, topics: int) -> Ints:
    """The column of each side and topic, when the negative topics follow the positive ones."""
    return np.where(positive.to_numpy(), topic, topic + topics)


def _has_top_word(words: Floats, top: int, row: Ints, span: Ints, column: Ints) -> Flags:
    """Whether each span has one of the `top` likeliest words of its `column`. Stray rows are ignored."""
    is_top = np.zeros(words.shape, bool)
    np.put_along_axis(is_top, np.argsort(-words, axis=0, kind="stable")[:top], True, axis=0)
    inside = (row >= 0) & (row < len(words))
    row, span = row[inside], span[inside]
    return np.bincount(span[is_top[row, column[span]]], minlength=len(column)) > 0
