"""The options that say how to read a corpus, shared by every command that opens one."""

from typing import Literal

from engine.corpus.options import ROLES, CorpusOptions
from reviewtui.commands.option_groups import option, option_group

_HOLDS = {
    "text": "the review's text",
    "entity": "the product's name",
    "title": "the review's title",
    "rating": "the rating",
    "date": "the date",
    "pros": "the reviewer's own pros",
    "cons": "the reviewer's own cons",
    "id": "the review's id",
}


_OPTIONS = [
    option(
        "only", list[str], "Keep only products whose name has these words. Can be repeated.", metavar="WORDS"
    ),
    *(
        option(f"{role}_column", str, f"The column with {_HOLDS[role]}, or 'none'.", metavar="NAME")
        for role in ROLES
    ),
    option("date_order", Literal["dmy", "mdy"], "Whether 01/02/2024 begins with the day or the month."),
    option("rating_scale", int, "The best rating, such as 5, 10 or 100.", min=2, max=1000, metavar="BEST"),
]


def _gather(
    only: list[str] | None, date_order: str | None, rating_scale: int | None, **named: str | None
) -> CorpusOptions:
    columns = {role: name for role in ROLES if (name := named[f"{role}_column"])}
    return CorpusOptions(columns, date_order, rating_scale, tuple(only or ()))


with_corpus_options = option_group("options", _OPTIONS, _gather)
