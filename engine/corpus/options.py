"""What a user can say about how to read a corpus. Instant to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class CorpusOptions:
    """Whatever is left unset comes from `corpus.toml`, or else is worked out from the files."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The column that holds `text`, `entity`, `rating` and so on; `none` for no column."""
    date_order: str | None = None
    """`dmy` or `mdy`."""
    rating_scale: int | None = None
    """The best rating: 5, 10 or 100."""
    products: tuple[str, ...] = ()
    """Keep only the products whose name or id holds all the words of one of these, in any letter case."""
