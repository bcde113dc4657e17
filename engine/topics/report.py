"""What is shown of a fitted model: plain data, light to import."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields

import polars as pl


@dataclass(frozen=True)
class Topic:
    """Words are as reviewers most often spell them, the most relevant first."""

    label: str
    share: float
    """Of the average review."""
    positive_share: float
    """Of what is said on this topic."""
    aspect_words: list[str]
    positive_words: list[str]
    negative_words: list[str]


@dataclass(frozen=True)
class TopicReport:
    topics: list[Topic]
    """In the model's order, which is by falling share once the fit has ended."""
    polarities: dict[str, float]
    """Common sentiment words that are not seeds, from the most positive to the most negative."""
    likelihood: dict[int, float]
    """The log likelihood a word, by the number of sweeps done."""

    def positive_words(self, count: int) -> list[str]:
        return [word for word, polarity in self.polarities.items() if polarity > 0][:count]

    def negative_words(self, count: int) -> list[str]:
        return [word for word, polarity in reversed(self.polarities.items()) if polarity < 0][:count]

    def to_tables(self) -> dict[str, pl.DataFrame]:
        topics = [asdict(topic) for topic in self.topics]
        return {
            "topics": pl.DataFrame(topics, schema=[field.name for field in fields(Topic)]),
            "polarities": pl.DataFrame(list(self.polarities.items()), ["word", "polarity"], orient="row"),
            "likelihood": pl.DataFrame(list(self.likelihood.items()), ["sweep", "likelihood"], orient="row"),
        }

    @classmethod
    def from_tables(cls, tables: Mapping[str, pl.DataFrame]) -> TopicReport:
        return cls(
            [Topic(**row) for row in tables["topics"].iter_rows(named=True)],
            dict(tables["polarities"].iter_rows()),
            dict(tables["likelihood"].iter_rows()),
        )
