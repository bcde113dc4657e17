"""From a phrase to the feature that it names."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from engine.features.families import Families, heads, members
from engine.features.lexicon import Terms, is_character, lexicon, stretches
from engine.features.tree import ROOT, FeatureTree


class Choice(NamedTuple):
    """What a mention may refer to."""

    usual: int | None
    """None if it needs a context."""
    others: tuple[int, ...] = ()
    """Each is meant when something in its branch is mentioned nearby."""


class Claim(IntEnum):
    """How a feature comes by a name. The strongest claim is first."""

    USER = 0
    NAME = 1
    ALIAS = 2
    OWNER = 3
    """The cord of "Cord length"."""
    PART = 4
    """The plate of "Warming plate"."""
    CONTEXT = 5
    """The "Size" under "Display"."""


class Names:
    def __init__(self, tree: FeatureTree, families: Families) -> None:
        self._claims: dict[Terms, dict[int, tuple[Claim, int]]] = defaultdict(dict)
        self._choices: dict[Terms, Choice] = {}
        self._resolved: dict[Terms, Choice] = {}
        self._holders: dict[str, set[int]] = defaultdict(set)
        for feature in range(1, len(tree)):
            above = [families.terms(name) for name in tree.path(feature)[:-1]]
            for position, name in enumerate((tree[feature].name, *tree[feature].aliases)):
                for term in families.terms(name):
                    self._holders[term].add(feature)
                for terms, claim in _claims(families.terms(name), above, families, is_alias=position > 0):
                    self.add(terms, feature, claim, len(above))

    def add(self, terms: Terms, feature: int, claim: Claim = Claim.NAME, depth: int = 0) -> None:
        if terms:
            claims = self._claims[terms]
            claims[feature] = min((claim, depth), claims.get(feature, (claim, depth)))
            self._choices.pop(terms, None)
            self._resolved.clear()

    def exact(self, terms: Terms) -> Choice | None:
        if terms not in self._choices and (claims := self._claims.get(terms)):
            best, *rest = sorted(claims, key=lambda feature: (claims[feature], feature))
            if claims[best][0] == Claim.CONTEXT:
                self._choices[terms] = Choice(None, (best, *rest))
            else:
                rivals = [f for f in rest if claims[f][0] in (claims[best][0], Claim.CONTEXT)]
                self._choices[terms] = Choice(best, tuple(rivals) if claims[best][0] != Claim.USER else ())
        return self._choices.get(terms)

    def feature(self, terms: Terms) -> int | None:
        choice = self.exact(terms)
        return choice.usual if choice else None

    def is_taken(self, terms: Terms) -> bool:
        """Whether a feature goes by this name, and is not merely a side of what it names."""
        return self.feature(terms) is not None and min(self._claims[terms].values())[0] != Claim.OWNER

    def sides(self, terms: Terms) -> list[int]:
        """The features that are a side of this thing, such as its length or type."""
        return [
            feature for feature, (claim, _) in self._claims.get(terms, {}).items() if claim == Claim.OWNER
        ]

    def containing(self, terms: Terms) -> Choice:
        """The features on sheets whose names have all of these terms."""
        holders = [self._holders.get(term, set()) for term in terms]
        found = sorted(set.intersection(*holders)) if holders else []
        return Choice(found[0], tuple(found[1:])) if found else Choice(None)

    def resolve(self, terms: Terms) -> Choice:
        """The last thing that the phrase names: the lid of "carafe lid", the carafe of "carafe shape"."""
        if terms not in self._resolved:
            self._resolved[terms] = self.exact(terms) or self._within(terms)
        return self._resolved[terms]

    def _within(self, terms: Terms) -> Choice:
        known = [part for part in stretches(terms) if part in self._claims and self.feature(part) is not None]
        things = [part for part in known if lexicon().things(part)]
        sides = [part for part in known if lexicon().is_attribute(part[-1])]
        return self._choices[(things or sides)[0]] if things or sides else Choice(ROOT)


def _claims(
    terms: Terms, above: list[Terms], families: Families, is_alias: bool
) -> Iterable[tuple[Terms, Claim]]:
    things = lexicon().things(terms)
    owner = next((part for part in reversed(above) if lexicon().things(part)), ())
    home = {families.of(part) for part in above}

    def is_at_home(side: Terms) -> bool:
        """Said alone, "resolution" is the display's, but "size" is not."""
        return any(member.family in home for member in members().get(side, ()))

    if is_alias and above and heads(terms, families.of(terms)):
        return  # One shop's "Battery" is the capacity, but a reviewer's is not.
    stands_alone = things or not owner or owner in lexicon().listed("whole") or is_at_home(terms)
    yield terms, (Claim.ALIAS if is_alias else Claim.NAME) if stands_alone else Claim.CONTEXT
    if owner and not {*owner} & {*terms}:
        yield (*owner, *terms), Claim.ALIAS
    if things and things != terms and not is_alias:
        yield things, Claim.OWNER
    for first in range(1, len(terms)):
        if lexicon().things(tail := terms[first:]):
            if not is_character(tail[0]) and tail[-1:] == things[-1:]:
                yield tail, Claim.PART
        elif lexicon().is_attribute(tail[0]):
            yield tail, Claim.PART if is_at_home(tail) else Claim.CONTEXT
