"""Text as a reader would see it: no markup, and nothing that a terminal would obey."""

import html
import re
from collections.abc import Callable
from html.entities import html5

import polars as pl

# Only names that HTML or BBCode has, so that "<3", "a<b" and "<sarcasm>" stay.
_BLOCKS = "br|p|div|li|ul|ol|tr|table|h[1-6]|hr|blockquote|pre|dl|dd|dt|section|article"
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|big|strike|del|ins|mark|code|td|th|tbody|thead"
    "|center|input|video|source|iframe|html|head|body|meta|label|o:p"
)
_ATTRIBUTES = r"(?:\s+[a-z][\w:-]*\s*=[^<>]*)?\s*/?"
_MARKUP = [
    (r"(?is)<!--.*?-->|<script\b[^<>]*>.*?</script>|<style\b[^<>]*>.*?</style>", ""),
    (rf"(?i)</?(?:{_BLOCKS}){_ATTRIBUTES}>|\[/?(?:h[1-6]|o?list|\*|hr|quote|table|tr)\]", "\n"),
    (r"(?i)</t[dh]>|\[/t[dh]\]", " "),
    (rf"(?i)</?(?:{_INLINE}){_ATTRIBUTES}>", ""),
    (r"(?i)\[/?(?:b|i|u|strike|spoiler|noparse|code|t[dh]|url|(?:url|quote)=[^\[\]]*)\]", ""),
    (r"\[\[VIDEOID:[^\[\]]*\]\]|\[\[ASIN:\w+ ?([^\[\]]*)\]\]", "${1}"),
]
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
# Some shops drop the ampersand.
_HALF_ENTITY = "(?:nbsp|hellip|[lr]dquo|quot|mdash);"
_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]P^_][^\x07\x1b\n]*(?:\x07|\x1b\\)"
# Joiners stay, because emoji need them.
_INVISIBLE = r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
_SPACE = r"[\t\xa0\u2000-\u200a\u202f\u3000]"
_BREAK = r"[\r\x0b\x0c\x85\u2028\u2029]"
_CONTROLS = [(_ESCAPES, ""), (rf"\r\n|{_BREAK}", "\n"), (_INVISIBLE, ""), (_SPACE, " ")]
_SPACING = [("  +", " "), (r" \n[ \n]*|\n[ \n]+", "\n")]
# UTF-8 that was once opened as Windows-1252 and saved again.
_GARBLED = {
    character.encode().decode("cp1252", "ignore"): character
    for character in "‘’“–—…•€™éèêëáâäãçíîïñóôöõúùûüßÄÖÜÉ£°®½"
} | {"â€\x9d": "”", "Â\xa0": " "}


def clean_text(texts: pl.Series) -> pl.Series:
    """Line breaks are kept, one at a time. Null becomes empty."""
    texts = rewrite(texts.fill_null(""), "â[€„‚]|[ÃÂ]", lambda some: some.str.replace_many(_GARBLED))
    texts = rewrite(texts, f"&|{_HALF_ENTITY}", _unescape)
    texts = rewrite(texts, r"[<\[]", lambda some: _replace(some, _MARKUP))
    texts = rewrite(texts, f"{_INVISIBLE}|{_SPACE}|{_BREAK}", lambda some: _replace(some, _CONTROLS))
    texts = rewrite(
        texts, r"[\u0300-\u036f\u1160-\u11ff\u3099\u309a]", lambda some: some.str.normalize("NFC")
    )
    return rewrite(texts, r"[ \n][ \n]", lambda some: _replace(some, _SPACING)).str.strip_chars()


def rewrite(texts: pl.Series, trigger: str, step: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a step to the texts that match a pattern. Most need none, and looking is faster than copying."""
    rows = texts.str.contains(trigger).arg_true()
    return texts.clone().scatter(rows, step(texts.gather(rows))) if len(rows) else texts


def clean_names(names: pl.Series) -> pl.Series:
    """As `clean_text`, on one line."""
    return clean_text(names).str.replace_all("\n", " ", literal=True)


def usual_spelling(labels: pl.Series) -> pl.Series:
    """Labels that differ only in letter case all take the commonest form."""
    counts = (
        labels.alias("label").drop_nulls().value_counts().sort("count", "label", descending=[True, False])
    )
    usual = counts.select(pl.col("label").first().over(pl.col("label").str.to_lowercase())).to_series()
    return labels if usual.equals(counts["label"]) else labels.replace(counts["label"], usual)


def clean_name(name: str) -> str:
    """Safe for a file's name too, which need not be valid Unicode."""
    name = name.encode(errors="replace").decode()
    if name.isprintable() and not re.search(r"[&<\[]|  ", name):
        return name.strip()
    return clean_names(pl.Series([name]))[0]  # type: ignore[no-any-return]


def _replace(texts: pl.Series, rules: list[tuple[str, str]]) -> pl.Series:
    expression = pl.first()
    for pattern, replacement in rules:
        expression = expression.str.replace_all(pattern, replacement)
    return texts.to_frame().select(expression).to_series()


def _unescape(texts: pl.Series) -> pl.Series:
    """Each distinct entity is looked up once. Some shops escape twice: `&amp;quot;`."""
    texts = texts.str.replace_all("&(?:amp;)+", "&").str.replace_all(f"&?({_HALF_ENTITY})", "&${1}")
    found = texts.str.extract_all(_ENTITY).explode().drop_nulls().unique()
    meanings = {entity: html.unescape(entity) for entity in found if entity[1] == "#" or entity[1:] in html5}
    return texts.str.replace_many(meanings) if meanings else texts
