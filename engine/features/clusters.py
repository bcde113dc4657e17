"""Which features of many sheets are the same: Meng and Wang's similarity, on scales of our own."""

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.corpus.sheets import Sheet
from engine.features.families import Families, heads, members
from engine.features.lexicon import UNSPACED, Terms, lexicon
from engine.features.units import first_quantity, split_unit

ALPHA = 0.7
THRESHOLD = 5
LEXICAL, UNIT, VALUES, PARENT, CHILDREN = 6.4, 5.7, 3.5, 1.5, 10.0
"""What a perfect match scores on each count. Values stand in for the unit where there is none."""
TOGETHER = 2.0
"""What two features lose for always being listed side by side."""
MEASURED = 2.0
"""What they lose if one has numbers for values and the other has words."""
_FAR = 30
_UNTELLING = {"length", "time", "frequency"}
"""Measures that do not say which side of a thing is meant."""
_EVERYDAY = _UNTELLING | {"mass", "volume", "power", "magnification"}
"""Measures that so many things have that sharing one says little."""
_RIVALS = 24
"""Clusters compared for each shared term, and `_VOICES` members of each, which keeps the work linear."""
_VOICES = 4
_SAMPLED_VALUES = 12
_VALUE_WORD = re.compile(rf"(?=([{UNSPACED}]{{2}}))|([a-z]{{2,}}|\d{{3,}})")

Bag = Mapping[str, float]


@dataclass(eq=False)
class Listing:
    """A feature or heading, from all the sheets that word it alike and give it the same heading."""

    own: Terms
    parent: Listing | None
    is_heading: bool
    rows: list[tuple[Sheet, str, str]] = field(default_factory=list)
    """Each sheet, the name there, and the value."""
    sheets: int = 0
    """A bit for each."""
    children: list[Listing] = field(default_factory=list)
    family: str | None = None
    amounts: dict[str, float] = field(default_factory=dict)
    """The median of its values in each measure that most of them have."""
    numeric: float = 0
    """The share of its values that are quantities or start with a number."""
    words: Bag = field(default_factory=dict)
    """Of its values or, for a heading, of its children's names. Of unit length."""
    cluster: int = -1

    @cached_property
    def terms(self) -> Terms:
        """With its heading's, if its own say too little: the "Size" under "Display"."""
        if self.parent is None or lexicon().things(self.own) or self.parent.own in lexicon().listed("whole"):
            return self.own
        return (*self.parent.terms, *self.own)


def sheet_names(sheets: Iterable[Sheet]) -> Counter[str]:
    """A wide table's few columns must not outweigh the other sheets."""
    counts = Counter(spec.path[-1] for sheet in sheets for spec in sheet.specs)
    return Counter(split_unit(name)[0] for name, count in counts.items() for _ in range(min(count, 4)))


def cluster_features(sheets: Sequence[Sheet], families: Families) -> list[list[Listing]]:
    """Clusters of listings, headings and the most listed first. The sheets' order plays no part."""
    listings = _listings(sorted(sheets, key=lambda sheet: (sheet.name, sheet.specs)), families)
    for listing in listings:
        _describe(listing, families)
    listings.sort(
        key=lambda item: (not item.is_heading, item.is_heading * _depth(item), -len(item.rows), _key(item))
    )

    clusters: list[list[Listing]] = []
    listed_on: list[int] = []
    rivals: dict[tuple[bool, str], list[int]] = defaultdict(list)
    for listing in listings:
        cues = [(listing.is_heading, cue) for cue in _cues(listing)]
        scores = {
            rival: _fit(listing, clusters[rival], listed_on[rival])
            for rival in sorted({rival for cue in cues for rival in rivals[cue]})
        }
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] <= THRESHOLD:
            best = len(clusters)
            clusters.append([])
            listed_on.append(0)
        listing.cluster = best
        clusters[best].append(listing)
        listed_on[best] |= listing.sheets
        for cue in cues:
            if len(rivals[cue]) < _RIVALS and best not in rivals[cue]:
                rivals[cue].append(best)
    return clusters


def similarity(one: Listing, other: Listing) -> float:
    children = CHILDREN * _cosine(one.words, other.words) if one.is_heading else 0
    return _lexical(one, other) + _unit(one, other) + ALPHA * _parent(one, other) + (1 - ALPHA) * children


def _fit(listing: Listing, cluster: list[Listing], listed_on: int) -> float:
    voices = cluster[:_VOICES]
    if any(_are_distinct(listing, voice) for voice in voices):
        return 0
    scores = [similarity(listing, voice) for voice in voices]
    together = (listing.sheets & listed_on).bit_count() / listing.sheets.bit_count()
    return (max(scores) + sum(scores) / len(scores)) / 2 - TOGETHER * together * (1 + listing.is_heading)


def _are_distinct(one: Listing, other: Listing) -> bool:
    """Whatever they score: the front and the rear, or two things that the languages' data lists apart."""
    if one.parent and other.parent and lexicon().contrast(one.parent.terms, other.parent.terms):
        return True
    things = [lexicon().things(listing.own) for listing in (one, other)]
    are_listed = all(thing in members() and not heads(thing, one.family) for thing in things)
    are_apart = are_listed and not one.is_heading and not {*things[0]} & {*things[1]}
    return are_apart or lexicon().contrast(one.terms, other.terms)


def _lexical(one: Listing, other: Listing) -> float:
    """Dice's coefficient. A term that one has in its name and the other in its heading is shared."""
    ours, theirs = (
        {*a.terms} | ({*a.parent.terms} & {*b.terms} if a.parent else set())
        for a, b in ((one, other), (other, one))
    )
    if one.is_heading and one.family and one.family == other.family:
        return LEXICAL * (1 if heads(one.own, one.family) and heads(other.own, one.family) else 0.8)
    if telling := one.amounts.keys() & other.amounts.keys() - _UNTELLING:
        # In litres, a size, a volume and a capacity are all one.
        ours, theirs = ({*lexicon().things(tuple(terms))} for terms in (ours, theirs))
        if ours & theirs or not (ours and theirs):
            ours, theirs = ours | telling, theirs | telling
    shared, total = (math.fsum(map(lexicon().weight, terms)) for terms in (ours & theirs, [*ours, *theirs]))
    return LEXICAL * 2 * shared / total if total else 0


def _unit(one: Listing, other: Listing) -> float:
    """Full marks for the same measure and magnitude, and none from a factor of `_FAR` apart."""
    if one.is_heading:
        return 0
    if shared := one.amounts.keys() & other.amounts.keys():
        apart = min(abs(math.log(one.amounts[measure] / other.amounts[measure], _FAR)) for measure in shared)
        return UNIT * max(1 - apart, 0) * (0.4 if shared <= _EVERYDAY else 1)
    if one.amounts and other.amounts:
        return 0 if one.terms == other.terms else -UNIT
    return VALUES * _cosine(one.words, other.words) - MEASURED * abs(one.numeric - other.numeric)


def _parent(one: Listing, other: Listing) -> float:
    """On a flat sheet, a name's family stands in for its heading."""
    if one.parent and other.parent and one.parent.cluster == other.parent.cluster:
        return PARENT
    if one.family and other.family:
        return PARENT if one.family == other.family else -PARENT
    return 0


def _cosine(one: Bag, other: Bag) -> float:
    return sum(weight * other[word] for word, weight in one.items() if word in other)


def _cues(listing: Listing) -> list[str]:
    """What a listing must share with a cluster to be compared with it."""
    commonest = sorted(listing.words, key=lambda word: -listing.words[word])[:2]
    kin = [f"{listing.family} {min(listing.amounts, default=None)}"] if listing.family else []
    return [" ".join(listing.terms), *listing.terms, *kin, *(f"={word}" for word in commonest)]


def _listings(sheets: Iterable[Sheet], families: Families) -> list[Listing]:
    listings: dict[tuple[Listing | None, Terms, bool], Listing] = {}
    vague = lexicon().listed("vague") | {()}
    terms: dict[str, Terms] = {}
    for number, sheet in enumerate(sheets):
        headed: set[tuple[str, ...]] = set()
        for path, value in sheet.specs:
            parent = None
            for depth, name in enumerate(path, 1):
                if name not in terms:
                    terms[name] = families.terms(split_unit(name)[0])
                is_heading = depth < len(path)
                if terms[name] in vague and (is_heading or not parent):
                    continue
                key = (parent, terms[name], is_heading)
                if key not in listings:
                    listings[key] = Listing(terms[name], parent, is_heading)
                    if parent:
                        parent.children.append(listings[key])
                parent = listings[key]
                parent.sheets |= 1 << number
                if not is_heading or path[:depth] not in headed:
                    parent.rows.append((sheet, name, "" if is_heading else value))
                    headed.add(path[:depth])
    return list(listings.values())


def _describe(listing: Listing, families: Families) -> None:
    listing.family = families.of(listing.terms) or (listing.parent.family if listing.parent else None)
    if listing.is_heading:
        words = Counter(term for child in listing.children for term in child.own)
    else:
        counted = Counter(stated(name, value) for _, name, value in listing.rows if value)
        values = sorted(counted, key=lambda value: (-counted[value], value))[:_SAMPLED_VALUES]
        found = (_VALUE_WORD.findall(value.lower()) for value in values)
        words = Counter(word for matches in found for word in dict.fromkeys(map("".join, matches[:12])))
        for answer in lexicon().written("answers"):
            del words[answer]
        listing.numeric = sum(bool(first_quantity(v)) or v[0].isdigit() for v in values) / max(len(values), 1)
        amounts = defaultdict(list)
        for quantity in filter(None, map(first_quantity, values)):
            for unit in quantity.units if quantity.number else ():
                amounts[unit.measure].append(quantity.number * unit.size)
        most = max([len(values) / 2, *map(len, amounts.values())])
        listing.amounts = {
            measure: statistics.median(found) for measure, found in amounts.items() if len(found) >= most
        }
    length = math.hypot(*words.values())
    listing.words = {word: count / length for word, count in sorted(words.items())}


def stated(name: str, value: str) -> str:
    """A value with the unit that its key has: `143` under `Weight (g)` is `143 g`."""
    unit = split_unit(name)[1]
    return f"{value} {unit}" if unit and value[-1:].isdigit() and not first_quantity(value) else value


def _depth(listing: Listing) -> int:
    return _depth(listing.parent) + 1 if listing.parent else 0


def _key(listing: Listing) -> tuple[Terms, ...]:
    return (listing.own, *(_key(listing.parent) if listing.parent else ()))
