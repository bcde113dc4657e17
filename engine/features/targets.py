"""What the reader takes for features, gathered by wording, without the names of products and brands."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase

import numpy as np
import polars as pl

from engine.arrays import Ints, slices, tally
from engine.corpus import Corpus
from engine.corpus.sheets.wording import known, plain
from engine.features.families import members
from engine.features.lexicon import Phrases, Terms, lexicon, spellings
from engine.spans import quote
from engine.text.language import Tag
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading

SURE = 0.5
"""The confidence from which a target counts."""
_POINTED_AT = 0.12
"""The share of its uses that come after "this", from which a common phrase is a name for the product."""
_LEAST_POINTED = 10
_PROPER = 0.1
"""The share of its uses with a capital, from which a word of a product's name is taken for a brand."""
_MOST_ENTITIES = 5000


class Subjects:
    """What a target is about, once the names of the product and of brands are taken out."""

    def __init__(self, phrases: pl.DataFrame, respelled: dict[str, str], brands: set[Terms]) -> None:
        self._respelled, self._kinds = respelled, _kinds(phrases)
        generic = {
            lexicon().terms(word) for language in LANGUAGES.values() for word in language.listed("generic")
        }
        self.products = Phrases(self._kinds | generic | brands)
        self._kinds -= generic
        # A "coffee pot" can be a carafe, but not where people say "this coffee pot".
        pointed, count = pl.col("pointed"), pl.col("count")
        often = phrases.filter(pointed >= _LEAST_POINTED, pointed >= _POINTED_AT * count)
        self.pointed_names = set(filter(_is_particular_part, often["text"]))
        """Each is the product in "this pot" and "a great pot", and a part in "the pot"."""
        self._nicknames = self.pointed_names & {*often.filter(pointed >= 2 * _POINTED_AT * count)["text"]}
        self.bare = cache(self._bare)

    def _bare(self, text: str) -> Terms:
        text = self._respelled.get(text, text)
        whole = lexicon().terms(text)
        if whole in lexicon().listed("occasions") or text in self._nicknames:
            return ()
        if whole in members() and whole not in self.products:
            return whole
        terms = lexicon().terms(" ".join(word for word in text.split() if word not in lexicon().stop_words))
        # A "budget phone" is a phone.
        return (
            ()
            if terms[-1:] in self._kinds or terms[-2:] in self._kinds
            else self.products.removed_from(terms)
        )


@dataclass(frozen=True)
class Targets:
    spans: pl.DataFrame
    """`sentence`, `first`, `stop`, `confidence`, `phrase` (a row of `phrases`), in order."""
    phrases: pl.DataFrame
    """`text` (forms joined by spaces); and of its sure uses, the `count`, how many are `proper`, how many
    `pointed` at, and the sum of their percentages of being `nouns`. The commonest first."""
    terms: list[Terms]
    """Of each phrase. Empty if it names only the product."""
    subjects: Subjects


def find_targets(corpus: Corpus, reading: Reading, protected: Collection[Terms]) -> Targets:
    """`protected` are the names of features on sheets, which are never taken for a brand."""
    spans = reading.targets.sort("first")
    nouns = _noun_percentages(reading)
    uses = pl.concat(_uses(spans[some], corpus, reading, nouns) for some in slices(len(spans)))
    is_sure = pl.col("confidence") > SURE
    sums = (pl.col("nouns", "proper", "pointed").cast(pl.Int64) * is_sure).sum()
    written = uses.lazy().group_by("text").agg(sums, count=is_sure.sum(), uses=pl.len())
    wordings = written.collect(engine="streaming")
    respelled = _respellings(wordings.select("text", count="uses"))
    usual = wordings.drop("uses").with_columns(pl.col("text").replace(respelled))
    phrases = usual.group_by("text").sum().sort("count", "text", descending=[True, False])
    numbers = _rows(usual["text"], phrases["text"]).gather(_rows(uses["text"], wordings["text"]))
    subjects = Subjects(phrases.head(200), respelled, _brands(corpus, phrases.head(3000), protected))
    terms = list(map(subjects.bare, phrases["text"].to_list()))
    return Targets(spans.with_columns(phrase=numbers), phrases, terms, subjects)


def _rows(texts: pl.Series, distinct: pl.Series) -> pl.Series:
    return texts.cast(pl.Enum(distinct)).to_physical().cast(pl.Int32)


def _noun_percentages(reading: Reading) -> Ints:
    """One use is easily mistagged, so a word is as much a noun as it is in the whole corpus."""
    is_noun = (reading.tag == Tag.NOUN) | (reading.tag == Tag.NAME)
    share = tally(reading.word[is_noun], len(reading.words)) / reading.uses.clip(1)
    percentages: Ints = (100 * share).round().astype(np.uint8)
    return percentages


def _uses(spans: pl.DataFrame, corpus: Corpus, reading: Reading, nouns: Ints) -> pl.DataFrame:
    first, stop = spans["first"].to_numpy(), spans["stop"].to_numpy()
    place = reading.sentences[spans["sentence"]]
    start = reading.tokens["start"].gather(spans["first"])
    opening = quote(place.with_columns(start=start, end=start + 2), corpus.reviews)
    is_capital = opening.str.contains(r"^\p{Lu}\p{Ll}") & (spans["first"] > place["first"])
    return spans.select(
        "confidence",
        text=reading.phrases(first, stop),
        nouns=nouns[reading.word[stop - 1]],
        proper=is_capital.to_numpy() | (reading.tag[stop - 1] == Tag.NAME),
        pointed=is_pointed_at(reading, first),
    )


def is_pointed_at(reading: Reading, first: Ints) -> pl.Series:
    is_pointer = reading.words["form"].is_in(lexicon().written("pointers"))
    return is_pointer.gather(reading.word[np.maximum(first - 1, 0)])


def _is_particular_part(text: str) -> bool:
    """People say "this price" and "this seller" of any product, and never mean the product."""
    families = {member.family for member in members().get(lexicon().terms(text), ())}
    return bool(families) and families.isdisjoint(lexicon().written("universal"))


def _respellings(counts: pl.DataFrame) -> dict[str, str]:
    letters = [*ascii_lowercase]
    key = pl.col("text").str.normalize("NFKD").str.replace_all(r"[\p{M} -]", "")
    key = key.str.replace_many([2 * letter for letter in letters], letters)
    ranked = counts.sort("count", "text", descending=[True, False])
    ranked = ranked.with_columns(
        usual=pl.col("text").first().over(key), is_long=pl.col("text").str.len_chars() > 4
    )
    return dict(ranked.filter("is_long", pl.col("text") != pl.col("usual"))["text", "usual"].rows())


def _kinds(phrases: pl.DataFrame) -> set[Terms]:
    """What reviewers call the product: the commonest kind that we know, and what they often say "this" of."""
    counts: Counter[Terms] = Counter()
    pointed: Counter[Terms] = Counter()
    for text, count, after_this in phrases["text", "count", "pointed"].rows():
        counts[lexicon().terms(text)] += count
        pointed[lexicon().terms(text)] += after_this
    least = max(3, max(pointed.values(), default=0) / 8)
    kinds = {terms for terms, count in pointed.items() if count >= max(least, _POINTED_AT * counts[terms])}
    kinds -= lexicon().listed("empty") | lexicon().listed("slight")
    listed = [[lexicon().terms(word) for word in spellings(entry)] for entry in lexicon().written("products")]
    groups = [set(group) for group in listed]
    # A camera is the product only if it is pointed at; otherwise it is a phone's.
    plausible = [set(group) for group in listed if group[0] in kinds or group[0] not in members()]
    commonest = max(
        plausible, key=lambda group: sum(n for terms, n in counts.items() if {terms[-1:], terms[-2:]} & group)
    )
    spelled = {terms for group in groups if group & kinds for terms in group}
    return (kinds - members().keys()) | spelled | (commonest - members().keys())


def _brands(corpus: Corpus, phrases: pl.DataFrame, protected: Collection[Terms]) -> set[Terms]:
    """Listed brands, the sheets' own, and the words of products' names that come first or have a capital."""
    stated = {
        spec.value
        for sheet in corpus.sheets
        for spec in sheet.specs
        if plain(spec.path[-1]) in known("brands")
    }
    found = {lexicon().terms(name) for name in stated} | lexicon().listed("brands")
    uses: dict[Terms, list[int]] = defaultdict(lambda: [0, 0])
    for text, count, proper in phrases["text", "count", "proper"].rows():
        tally = uses[lexicon().terms(text)]
        tally[0] += count
        tally[1] += proper
    found = {terms for terms in found if terms not in members()}
    acronyms = {term for terms in lexicon().listed("capitals") for term in terms}
    for entity in corpus.reviews["entity"].unique().sort().head(_MOST_ENTITIES):
        words = entity.split()
        leads = {lexicon().terms(" ".join(words[:size])) for size in range(1, 5)}
        for terms in leads | {lexicon().terms(word) for word in words[1:12]}:
            count, proper = uses.get(terms, (0, 0))
            if terms in members():
                is_brand = count >= 10 and count < 2 * proper and not acronyms.issuperset(terms)
            else:
                is_brand = bool(count or terms in leads) and _PROPER * count <= proper
            if is_brand:
                found.add(terms)
    return found - {*protected}
