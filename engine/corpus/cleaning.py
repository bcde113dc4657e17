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
_HALF_ENTITY = "(?:nbsp|hellip|[lr][sd]quo|quot|[mn]dash|middot);"
# Some drop the # too. Only in Chinese, and only the codes of punctuation, is that no word or plain number.
_BARE_ENTITY = (
    r"(?:&?#)?(12(?:28[89]|29[0-9]|30[0-5])|65(?:2[89][0-9]|3[0-7][0-9]|533)|82(?:1[1267]|2[01]|30));"
)
_CHINESE_ENTITIES = [(_BARE_ENTITY, "&#${1};"), (r"(\p{Han})amp;", "${1}&")]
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
    return rewrite(texts.fill_null(""), _ANY_TRIGGER, _clean).str.strip_chars()


def rewrite(texts: pl.Series, trigger: str, step: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a step to the texts that match a pattern. Most need none, and looking is faster than copying."""
    if not texts.count() or not (found := texts.str.contains(trigger)).any():
        return texts
    return texts.clone().scatter(found.arg_true(), step(texts.filter(found)))


def clean_names(names: pl.Series) -> pl.Series:
    """As `clean_text`, on one line."""
    return clean_text(names).str.replace_all("\n", " ", literal=True)


def usual_spelling(labels: pl.Series) -> pl.Series:
    """Labels that differ only in letter case, width or full stops (`UK`, `u.k.`) take the commonest form."""
    counts = (
        labels.alias("label").drop_nulls().value_counts().sort("count", "label", descending=[True, False])
    )
    plain = pl.col("label").str.normalize("NFKC").str.to_lowercase().str.replace_all(r"(\pL)[.。]", "${1}")
    usual = counts.select(pl.col("label").first().over(plain)).to_series()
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
    texts = rewrite(texts, r"\p{Han}", lambda some: _replace(some, _CHINESE_ENTITIES))
    found = texts.str.extract_all(_ENTITY).explode().drop_nulls().unique()
    meanings = {entity: html.unescape(entity) for entity in found if entity[1] == "#" or entity[1:] in html5}
    return texts.str.replace_many(meanings) if meanings else texts


_STEPS: dict[str, Callable[[pl.Series], pl.Series]] = {
    "â[€„‚]|[ÃÂ]": lambda some: some.str.replace_many(_GARBLED),
    "_x000[Dd]_": lambda some: some.str.replace_all("_x000[Dd]_", "\n"),
    f"&|amp;|{_HALF_ENTITY}|[0-9]{{4}};": _unescape,
    r"[<\[]": lambda some: _replace(some, _MARKUP),
    f"{_INVISIBLE}|{_SPACE}|{_BREAK}": lambda some: _replace(some, _CONTROLS),
    r"[\u0300-\u036f\u1160-\u11ff\u3099\u309a]": lambda some: some.str.normalize("NFC"),
    r"[ \n][ \n]": lambda some: _replace(some, _SPACING),
}
"""Each step of cleaning, under the pattern of the texts that need it."""
_ANY_TRIGGER = "|".join(_STEPS)


def _clean(texts: pl.Series) -> pl.Series:
    for trigger, step in _STEPS.items():
        texts = rewrite(texts, trigger, step)
    return texts
