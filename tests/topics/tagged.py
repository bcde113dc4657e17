"""Readings whose tags are given, so that tests of the model and the patterns do not depend on the tagger."""

import polars as pl

from engine.arrays import offsets
from engine.text.language import Tag
from engine.text.languages import LANGUAGES
from engine.text.reading import FIELD, Reading

TAGS = {"n": Tag.NOUN, "v": Tag.VERB, "j": Tag.ADJECTIVE, "r": Tag.ADVERB, "d": Tag.DETERMINER, "t": Tag.TO}


def tagged(*reviews, field="text"):
    """Each review is English such as `lid/n is/v bad/j | it leaks/v`, with `|` between sentences."""
    rows = [(review, text.split()) for review, texts in enumerate(reviews) for text in texts.split("|")]
    pairs = [token.partition("/")[::2] for _, tokens in rows for token in tokens]
    number = {form: row for row, form in enumerate(dict.fromkeys(form for form, _ in pairs))}
    tags = [TAGS.get(tag, Tag.OTHER if form[0].isalpha() else Tag.PUNCTUATION) for form, tag in pairs]
    bounds = offsets([len(tokens) for _, tokens in rows]).astype("int32")
    return Reading(
        pl.DataFrame(
            {"form": list(number), "stem": list(map(LANGUAGES["en"].stem, number)), "language": "en"}
        ),
        pl.DataFrame({"word": [number[form] for form, _ in pairs], "tag": pl.Series(tags, dtype=pl.UInt8)}),
        pl.DataFrame(
            {"review": [review for review, _ in rows], "first": bounds[:-1], "stop": bounds[1:]}
        ).with_columns(field=pl.lit(field, FIELD)),
        pl.DataFrame(),
        pl.DataFrame(),
    )


def sentences(reading):
    return reading, reading.sentences["first"].to_numpy(), reading.sentences["stop"].to_numpy()


def texts(reading, table, prefix=""):
    first, stop = (table[prefix + name].fill_null(0).to_numpy() for name in ("first", "stop"))
    return reading.phrases(first, stop).to_list()
