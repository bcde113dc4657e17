"""The branches that the languages' data knows of, as they apply to one corpus."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from engine.corpus.sheets.wording import entries
from engine.features.lexicon import Phrases, Terms, is_character, lexicon, simplified, spellings, stretches
from engine.text.languages import LANGUAGES

_CROWDED = 0.3
"""A family with such a share of everything is the product itself, and its parts become the branches."""
_PARTICULAR, _USUAL = 0.02, 0.01
"""The share of all names from which a family is present. A particular one must itself be named too."""
_FIRST_NAME_BIAS = 5


class Member(NamedTuple):
    family: str
    name: str
    head: int
    """Its place, from 1, among the names that the family may go by; 0 if it is not one."""


@cache
def members() -> dict[Terms, list[Member]]:
    found: dict[Terms, list[Member]] = defaultdict(list)
    for language in LANGUAGES.values():
        for family, text in language.data["branches"].items():
            for place, part in enumerate(text.split("|"), 1):
                for position, entry in enumerate(entries(part)):
                    name = spellings(entry)[0]
                    found[lexicon().terms(name)].append(Member(family, name, 0 if position else place))
                    for word in re.findall(r"([^/]+)\?", entry):
                        found[lexicon().terms(word)].append(Member(family, name, 0))
    return dict(found)


def heads(terms: Terms, family: str | None) -> bool:
    return any(member.head and member.family == family for member in members().get(terms, ()))


class Families:
    def __init__(self, names: Mapping[str, float]) -> None:
        """From the names in a corpus's sheets or reviews, and how common each is."""
        self._counts: dict[Terms, float] = defaultdict(float)
        self._support: dict[str, float] = defaultdict(float)
        self._absent: set[str] = set()
        whole: dict[str, float] = defaultdict(float)
        for name, weight in sorted(names.items()):
            terms = lexicon().terms(name)
            for stretch in stretches(terms):
                self._counts[stretch] += weight
            found = self._candidates(terms)
            if len({member.family for member in found}) == 1:
                self._support[found[0].family] += weight
            else:
                found = [member for member in found if member.head]
            for family in {_whole(member.family) for member in found}:
                whole[family] += weight
        total = sum(names.values())
        self._unspaced = 2 * sum(n for name, n in names.items() if is_character(name[-1:])) > sum(
            names.values()
        )
        parts = [_whole(family) for family in self._support if "." in family]
        self._split = {
            family
            for family in parts
            if whole[family] > _CROWDED * sum(whole.values()) and parts.count(family) > 2
        }
        named: dict[str, float] = defaultdict(float)
        for terms, found in members().items():
            for member in found:
                named[_whole(member.family)] += bool(member.head) * self._counts[terms]
        particular, universal = lexicon().written("particular"), lexicon().written("universal")
        self._absent = {
            family
            for family in named
            if family not in universal
            if (family in particular and min(whole[family], 4 * named[family]) < _PARTICULAR * total)
            or max(whole[family], 3 * named[family]) < _USUAL * total
        }
        self.kinds = Phrases(
            kind
            for kind in lexicon().listed("products")
            if all(member.family in self._split and member.head for member in members().get(kind, ()))
        )
        """Kinds of product that are not a feature here: a camera is one of a phone, but not of a camera."""

    def terms(self, name: str) -> Terms:
        """Of a name on a sheet. "Phone weight" is "Weight", and the "Dual" under "Camera" names nothing."""
        terms = lexicon().terms(simplified(name))
        return () if terms in lexicon().listed("unnamed") else self.kinds.removed_from(terms) or terms

    def knows(self, terms: Terms) -> bool:
        return bool(self._present(terms))

    def sense(self, terms: Terms) -> Terms:
        """What a listed word means here: "reception" is a hotel's front desk, and a phone's signal."""
        return lexicon().terms(self._likeliest(found).name) if (found := self._present(terms)) else terms

    def of(self, terms: Terms) -> str | None:
        """A name in several families, as "view" is, goes to the one that the corpus has more of."""
        if not (found := self._candidates(terms)):
            return None
        family = self._likeliest(found).family
        return family if _whole(family) in self._split else _whole(family)

    def name(self, family: str) -> str:
        """Of the names that it may go by, the commonest in the corpus."""
        names = [
            (terms, m) for terms, found in members().items() for m in found if m.family == family and m.head
        ]
        names.sort(
            key=lambda pair: (
                -self._counts[pair[0]] * (_FIRST_NAME_BIAS if pair[1].head == 1 else 1),
                pair[1].head,
            )
        )
        return self.worded(member.name for _, member in names)

    def worded(self, names: Iterable[str]) -> str:
        """The first of the names that is in the corpus's script, if any is."""
        return min(names, key=lambda name: is_character(name[0]) != self._unspaced)

    def _present(self, terms: Terms) -> list[Member]:
        return [member for member in members().get(terms, ()) if _whole(member.family) not in self._absent]

    def _likeliest(self, found: list[Member]) -> Member:
        return max(found, key=lambda member: self._support.get(member.family, 0))

    def _candidates(self, terms: Terms) -> list[Member]:
        """By the first thing that it names: "battery cover weight" is the battery's."""
        has_thing = bool(lexicon().things(terms))
        known = {
            stretch: found
            for stretch in reversed([*stretches(terms)])
            if stretch == terms or not has_thing or lexicon().things(stretch)
            if (found := self._present(stretch))
        }
        return known[max(known, key=len)] if known else []


def _whole(family: str) -> str:
    """`camera`, for its part `camera.lens`."""
    return family.partition(".")[0]
