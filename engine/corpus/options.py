"""What a user can say about how to read a corpus. Instant to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field

ROLES = ("text", "entity", "title", "rating", "date", "pros", "cons", "id")
DATE_ORDERS = ("dmy", "mdy")
NO_COLUMN = "none"


@dataclass(frozen=True)
class CorpusOptions:
    """Whatever is left unset comes from `corpus.toml`, or else is worked out from the files."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The name of the column that plays each of `ROLES`, or `NO_COLUMN`."""
    date_order: str | None = None
    """One of `DATE_ORDERS`."""
    rating_scale: int | None = None
    """The best rating, such as 5, 10 or 100."""
    products: tuple[str, ...] = ()
    """Keep only the products whose name or id holds all the words of one of these, in any letter case."""
    facets: tuple[str, ...] = ()
    """Columns to filter by, besides those that are known to hold nothing personal."""

    def over(self, other: CorpusOptions) -> CorpusOptions:
        return CorpusOptions(
            {**other.columns, **self.columns},
            self.date_order or other.date_order,
            self.rating_scale or other.rating_scale,
            self.products or other.products,
            self.facets or other.facets,
        )
