"""Names as terms, so that two wordings of one name compare equal. No segmenter or tagger plays a part.

An atom is a word's stem, a number, a sign, or one character of an unspaced script. A term is an atom,
or a run of characters that the languages' `features.toml` lists, after synonyms are rewritten.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, reduce

import polars as pl

from engine.corpus.sheets.wording import entries
from engine.text.languages import LANGUAGES

Terms = tuple[str, ...]

UNSPACED = "\u3400-\u9fff"
ATOM = re.compile(rf"[{UNSPACED}]|\d+(?:[.,]\d+)*|[^\W\d_{UNSPACED}]+(?:'[a-z]+)?|[^\w\s-]")
LONGEST_NAME = 8
"""In atoms."""
_WEIGHTS = {"attributes": 0.7, "slight": 0.3}


def is_character(atom: str) -> bool:
    return len(atom) == 1 and UNSPACED[0] <= atom <= UNSPACED[-1]


@lru_cache(2**18)
def stem(atom: str) -> str:
    if len(atom) > 3 or (atom.isalpha() and len(atom) == 3):
        for language in LANGUAGES.values():
            atom = language.stem(atom)
    return atom


def atoms(text: str) -> Terms:
    return tuple(map(stem, ATOM.findall(unicodedata.normalize("NFKC", text).lower())))


@lru_cache(2**16)
def simplified(name: str) -> str:
    """A name from a sheet or a user, in the spelling that reviews are matched in."""
    if not any(map(is_character, name)):
        return name
    return name.translate(_simplifications())


@cache
def _simplifications() -> dict[int, int]:
    every = pl.Series([chr(code) for code in range(ord(UNSPACED[0]), ord(UNSPACED[-1]) + 1)])
    simple = reduce(lambda texts, language: language.simplify(texts), LANGUAGES.values(), every)
    return str.maketrans(every.str.join().item(), simple.str.join().item())


def spellings(entry: str) -> list[str]:
    """Without those that end in a question mark, which mean the same only within their own branch."""
    return [spelling.strip() for spelling in entry.split("/") if not spelling.endswith("?")]


class Phrases:
    """A set of names to look for within longer ones."""

    def __init__(self, names: Iterable[Terms]) -> None:
        self._names = frozenset(names)
        self._longest = {name[0]: len(name) for name in sorted(self._names - {()}, key=len)}

    def __contains__(self, terms: Terms) -> bool:
        return terms in self._names

    def cut(self, parts: Terms) -> Iterator[Terms]:
        """From the left, into the longest names. What none covers comes a part at a time."""
        first = 0
        while first < len(parts):
            stop = min(len(parts), first + self._longest.get(parts[first], 1))
            while stop > first + 1 and parts[first:stop] not in self._names:
                stop -= 1
            yield parts[first:stop]
            first = stop

    def removed_from(self, terms: Terms) -> Terms:
        """One character within a longer name is too little to take for one of them."""
        if terms in self._names:
            return ()
        if self._longest.keys().isdisjoint(terms):
            return terms
        kept = (part for part in self.cut(terms) if part not in self._names or is_character("".join(part)))
        return tuple(term for part in kept for term in part)


def stretches(terms: Terms) -> Iterator[Terms]:
    """Every stretch of a phrase that could be a name: those that end last first, and then the longest."""
    for stop in range(len(terms), 0, -1):
        for first in range(max(0, stop - LONGEST_NAME), stop):
            if len(terms) == 1 or stop - first > 1 or not is_character(terms[first]):
                yield terms[first:stop]


class Lexicon:
    def __init__(self) -> None:
        self._filler = {atoms(word) for entry in self.written("filler") for word in spellings(entry)}
        lists = ("same", "attributes", "slight", "contrasts", "filler", "empty", "brands")
        groups = [spellings(entry) for name in lists for entry in self.written(name)]
        for language in LANGUAGES.values():
            texts = language.data["branches"].values()
            groups += [spellings(entry) for text in texts for entry in entries(text.replace("|", ","))]
        groups += [[word] for entry in self.written("products") for word in spellings(entry)]
        self._groups = groups
        self._usual: dict[Terms, Terms] = {}
        # A word that two groups list goes to the first that gives it a synonym.
        for group in sorted(groups, key=lambda group: len(group) == 1):
            spelled = [atoms(word) for word in group]
            # A borrowed word, as "CPU" is in Chinese, ties the two languages' names together.
            borrowed = [
                word for word in spelled if is_character(spelled[0][-1]) and not is_character(word[-1])
            ]
            usual = next(
                (self._usual[word] for word in [spelled[0], *borrowed] if word in self._usual), spelled[0]
            )
            for word in spelled:
                self._usual.setdefault(word, usual)
        self._rewritten = {spelling: self._rewrite(usual) for spelling, usual in self._usual.items()}
        self._lists: dict[str, frozenset[Terms]] = {}
        self._spellings = Phrases(self._rewritten)
        self.terms = lru_cache(2**18)(lambda name: self.terms_of(atoms(name)))

    @staticmethod
    def written(name: str) -> list[str]:
        """The entries of a list of `[names]`, in all languages."""
        return [
            entry
            for language in LANGUAGES.values()
            for entry in entries(language.data["names"].get(name, ""))
        ]

    def listed(self, name: str) -> frozenset[Terms]:
        if name not in self._lists:
            words = (word for entry in self.written(name) for word in spellings(entry))
            self._lists[name] = frozenset(map(self.terms, words))
        return self._lists[name]

    def terms_of(self, parts: Terms) -> Terms:
        """Without filler and signs. `terms` is the same for a name as written."""
        matches = self._spellings.cut(tuple([part for part in parts if part[0].isalnum()]))
        return tuple(
            [
                term
                for match in matches
                if match not in self._filler
                for term in self._rewritten.get(match, match)
            ]
        )

    def is_clean(self, name: str) -> bool:
        """With no filler or sign."""
        parts = atoms(name)
        return all(part[0].isalnum() for part in parts) and self._filler.isdisjoint(
            self._spellings.cut(parts)
        )

    def synonyms(self, terms: Terms) -> list[Terms]:
        """The atoms of each listed way of writing a name."""
        return self._synonyms.get(terms, [])

    def shown(self, wording: str) -> str:
        """A listed name in its listed form: "brewing" for "brews"."""
        forms = self._forms.get(atoms(wording), [wording])
        return next((form for form in forms if wording in (form, f"{form}s")), forms[0])

    def weight(self, term: str) -> float:
        """How much a term says about which feature is meant."""
        return self._weights.get(term, 0.5 if is_character(term) else 1)

    def is_attribute(self, term: str) -> bool:
        return self._weights.get(term) == _WEIGHTS["attributes"]

    def things(self, terms: Terms) -> Terms:
        """The terms that name a thing, and not a side of one such as its size or type."""
        return tuple([term for term in terms if term not in self._weights])

    def contrast(self, one: Terms, other: Terms) -> bool:
        """Whether they differ as front and rear do, or 3G and 4G."""
        ours, theirs = (
            {"number" if term.isdigit() else self._contrasts.get(term) for term in {*a} - {*b}}
            for a, b in ((one, other), (other, one))
        )
        return bool(ours & theirs - {None})

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(word for language in LANGUAGES.values() for word in language.listed("stop"))

    @cached_property
    def numbers(self) -> dict[str, int]:
        lists = (entries(language.data["names"]["numbers"]) for language in LANGUAGES.values())
        return {stem(word): value for words in lists for value, word in enumerate(words, 1)}

    @cached_property
    def capitals(self) -> dict[str, str]:
        return {word.lower(): word for word in self.written("capitals")}

    @cached_property
    def _synonyms(self) -> dict[Terms, list[Terms]]:
        found: dict[Terms, list[Terms]] = {}
        for spelling, terms in self._rewritten.items():
            found.setdefault(terms, []).append(spelling)
        return found

    @cached_property
    def _forms(self) -> dict[Terms, list[str]]:
        found: dict[Terms, list[str]] = {}
        for first, *_ in self._groups:
            found.setdefault(atoms(first), []).append(first)
        return found

    @cached_property
    def _weights(self) -> dict[str, float]:
        return {terms[0]: weight for name, weight in _WEIGHTS.items() for terms in self.listed(name) if terms}

    @cached_property
    def _contrasts(self) -> dict[str, str]:
        texts = (language.data["names"]["contrasts"] for language in LANGUAGES.values())
        lines = (line for text in texts for line in text.splitlines())
        return {self.terms(spellings(entry)[0])[0]: line for line in lines for entry in entries(line)}

    def _rewrite(self, usual: Terms) -> Terms:
        """A listed name as the shorter listed names that it is made of, so that it resembles them."""
        if not is_character(usual[-1]):
            shorter = (self._usual.get((word,), ()) for word in usual)
            return tuple(word[0] if len(word) == 1 else own for own, word in zip(usual, shorter, strict=True))
        for cut in range(2, len(usual) - 1):
            if usual[:cut] in self._usual and usual[cut:] in self._usual:
                halves = (self._usual[usual[:cut]], self._usual[usual[cut:]])
                return tuple(
                    term for half in halves for term in (["".join(half)] if is_character(half[-1]) else half)
                )
        return ("".join(usual),)


@cache
def lexicon() -> Lexicon:
    return Lexicon()
