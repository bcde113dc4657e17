"""Emoji are read as the verdict that they stand for."""

import polars as pl

PLEASED = "❤♥💕💖💗💙💚💛💜🧡😍🥰😘😊☺🙂😀😃😄😁🤩😋😎🤗👍👌👏🙌💯✅"
DISPLEASED = "😡😠🤬😤👎💔😞😔😟☹🙁😕😣😖😫😩😢😭😒🙄😑🤮🤢💩❌"
RUN = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\x{FE0F}\x{200D}]+"


def as_verdicts(words: pl.Expr, pleased: str, displeased: str) -> pl.Expr:
    return (
        pl.when(words.str.contains(f"^[{DISPLEASED}]"))
        .then(pl.lit(displeased))
        .when(words.str.contains(f"^[{PLEASED}]"))
        .then(pl.lit(pleased))
        .otherwise(words)
    )
