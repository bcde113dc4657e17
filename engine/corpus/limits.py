"""What is refused as too large. Each limit lies far above any real export."""

REVIEW_CHARACTERS = 200_000
REVIEWS = 10_000_000
"""Kept from one file."""
LINE_CHARACTERS = 16_000_000
COLUMNS = 2_000
NESTING = 40
DOCUMENT_CHARACTERS = 500_000_000
"""For JSON that is one value, and so cannot be read a part at a time."""
WORKBOOK_CELLS = 100_000_000


def unpacked_bytes(packed: int) -> int:
    """Reviews shrink about fourfold; only a file made to exhaust memory shrinks a hundredfold."""
    return max(100_000_000, 100 * packed)
