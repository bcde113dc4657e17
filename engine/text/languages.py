"""The languages that are analysed, and which of them a review is in."""

import polars as pl

from engine.text.en import English
from engine.text.language import Language
from engine.text.zh import Chinese

LANGUAGES: dict[str, Language] = {language.code: language for language in (English(), Chinese())}


def by_script(texts: pl.Series) -> pl.Series:
    """The language whose script makes up most of each text; the first one when none does."""
    amounts = pl.concat_list(language.amount(pl.first()) for language in LANGUAGES.values())
    return pl.Series(list(LANGUAGES)).gather(texts.to_frame().select(amounts.list.arg_max()).to_series())


def detect(texts: pl.Series) -> pl.Series:
    """Each text's language, or null for another language that is written in its script or in a third."""
    codes = by_script(texts)
    for code, language in LANGUAGES.items():
        chosen = (codes == code).arg_true()
        codes.scatter(chosen.filter(language.is_foreign(texts.gather(chosen))), None)
    return codes
