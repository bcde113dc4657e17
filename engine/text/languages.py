"""The languages that are analysed, and which of them a review is in."""

from engine.text.en import English
from engine.text.language import Language
from engine.text.zh import Chinese

LANGUAGES: dict[str, Language] = {language.code: language for language in (English(), Chinese())}
