"""The fitted joint sentiment-topic model, and what it says of spans of tokens."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Flags, Floats, Ints, expand
from engine.text.reading import Reading
from engine.topics.report import TopicReport
from engine.topics.terms import IGNORED, Role, Vocabulary


@dataclass(frozen=True)
class TopicModel:
    """Spans are `first[i]:stop[i]` in the tokens of a reading, which need not be the one that was fitted."""

    vocabulary: Vocabulary
    aspect_words: Floats
    """φ, by aspect word and topic."""
    sentiment_words: Floats
    """φ′, by sentiment word, side (positive first) and topic."""
    polarities: Floats
    """Of each sentiment word."""
    uses: Ints
    """How often the last sample has each term in each topic."""
    summary: TopicReport

    @property
    def topic_count(self) -> int:
        return int(self.uses.shape[1])

    def report(self) -> TopicReport:
        return self.summary

    def topics(self, reading: Reading, first: Ints, stop: Ints) -> Ints:
        """Each span's most likely topic (Eq. 6); 0, the commonest, if none of its words is known."""
        term, span = self.vocabulary.within(reading, first, stop)
        by_term = np.vstack([np.log(self.aspect_words), np.log(self.sentiment_words).sum(axis=1)])
        return best_column(by_term, term, span, len(first))

    def polarity(self, reading: Reading, first: Ints, stop: Ints) -> tuple[Floats, Flags]:
        """Each span's polarity (Eq. 7), and whether it has a known sentiment word: without one, it is 0."""
        term, span = self.vocabulary.within(reading, first, stop)
        word = term - len(self.aspect_words)
        word, span = word[word >= 0], span[word >= 0]
        total = np.bincount(span, self.polarities[word], len(first)).astype(np.float64)
        return total, np.bincount(span, minlength=len(first)) > 0

    def log_probability(
        self, reading: Reading, first: Ints, stop: Ints, topic: Ints, positive: Flags
    ) -> Floats:
        """Of each span's words, given its topic and side. Stop words count for nothing, and a word that is
        too rare to be known counts as the least likely of those that are."""
        position, span = expand(first, stop)
        term = self.vocabulary.at(reading, position)
        term, span = term[term != IGNORED], span[term != IGNORED]
        logs = np.full(len(term), self._logs.min(initial=0))
        known = term >= 0
        logs[known] = self._logs[term[known], np.where(positive, 0, 1)[span[known]], topic[span[known]]]
        return np.bincount(span, logs, len(first)).astype(np.float64)

    def word_topics(self, reading: Reading) -> Floats:
        """p(topic | word) for each row of `reading.words`. An unknown word gets the topics' shares."""
        term = self.vocabulary.by_word(reading)[:, : len(Role)]
        shares = self.uses.sum(axis=0) + 1
        weights = np.tile(shares / shares.sum(), (len(term), 1))
        for column in term.T:
            weights[column >= 0] += self.uses[column[column >= 0]]
        distributions: Floats = weights / weights.sum(axis=1, keepdims=True)
        return distributions

    @cached_property
    def _logs(self) -> Floats:
        """By term, side and topic."""
        return np.log(np.vstack([np.repeat(self.aspect_words[:, None], 2, axis=1), self.sentiment_words]))


def best_column(scores: Floats, term: Ints, span: Ints, spans: int) -> Ints:
    """For each span, the first column of `scores` with the highest sum over its terms' rows."""
    best, highest = np.zeros(spans, np.int32), np.full(spans, -np.inf)
    for column, values in enumerate(scores.T):
        total = np.bincount(span, values[term], spans)
        best[total > highest] = column
        highest = np.maximum(highest, total)
    return best
