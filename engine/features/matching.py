"""The paper's mentions: explicit ones by the pieces of sheets' names, and implicit ones by units."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from engine.arrays import expand, runs
from engine.features.atoms import NUMBER, atom_tables, match_lengths, spans_of
from engine.features.lexicon import Terms, atoms, is_character, lexicon, simplified
from engine.features.names import Choice
from engine.features.tree import FeatureTree
from engine.features.units import MONEY, first_quantity, number, units
from engine.text.reading import Reading

_LEEWAY = 2.0
"""How many times smaller or larger than any on the sheets a quantity may be."""
_EVERYDAY = {"time", "magnification"}
"""Measures that reviewers use of much else, so that they count only beside a mention of the right branch."""
_VALUES_A_FEATURE = 300


def match_sheets(
    reading: Reading, tree: FeatureTree, aliases: Iterable[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Spans (see `spans_of`) of pieces of names, joined where they overlap or touch, and of quantities."""
    pieces = {
        piece for node in tree.nodes[1:] for name in (node.name, *node.aliases) for piece in _pieces(name)
    }
    pieces |= {atoms(simplified(alias)) for alias in aliases} - {()}
    measures = Ranges(tree).measures
    spellings = {spelling for spelling, found in units().items() if any(u.measure in measures for u in found)}
    quantities = {(NUMBER, *spelling) for spelling in spellings if not {*spelling} <= lexicon().stop_words}
    quantities |= {(*s, NUMBER) for s in spellings if units()[s][0].measure == MONEY and not s[0].isalnum()}
    wanted = {atom for pattern in pieces | quantities for atom in pattern}
    tables = atom_tables(reading, wanted | lexicon().numbers.keys() if quantities else wanted)
    named, measured = zip(*(_matches(table, pieces, quantities) for table in tables), strict=True)
    return pl.concat(named, rechunk=True), pl.concat(measured, rechunk=True)


def _matches(
    table: pl.DataFrame, pieces: set[Terms], quantities: set[Terms]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    place = table["place"].to_numpy()

    lengths = match_lengths(table["atom"], place, pieces)
    covered = np.zeros(len(table), bool)
    first = np.flatnonzero(lengths)
    covered[expand(first, first + lengths[first])[0]] = True
    named = spans_of(table, *runs(covered, np.diff(place, prepend=-1) != 1))

    is_number = table["atom"].str.contains("^[0-9]") | table["atom"].is_in(list(lexicon().numbers))
    lengths = match_lengths(table["atom"].clone().set(is_number, NUMBER), place, quantities)
    first = np.flatnonzero(lengths)
    return named, spans_of(table, first, first + lengths[first])


def _pieces(name: str) -> Iterator[Terms]:
    """Bigrams of characters or stems, single stems, and the listed synonyms of the name and its words."""
    parts, terms = atoms(simplified(name)), lexicon().terms(simplified(name))
    words = [(part,) for part in parts if len(part) > 1 or parts == (part,)]
    for piece in [*words, *pairwise(parts)]:
        is_padded = any(part in lexicon().stop_words and not is_character(part) for part in piece)
        if (
            all(map(str.isalnum, piece))
            and not "".join(piece).isdigit()
            and not is_padded
            and lexicon().terms_of(piece)
        ):
            yield piece
    for part in {terms, *((term,) for term in terms)}:
        yield from (synonym for synonym in lexicon().synonyms(part) if not is_character("".join(synonym)))


class Ranges:
    """The values that sheets give for each feature, which tell 6 inches of screen from 14 inches of body."""

    def __init__(self, tree: FeatureTree) -> None:
        self._tree = tree
        self._amounts: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        measured = [feature for feature, node in enumerate(tree.nodes) if node.unit]
        values = tree.specs.filter(pl.col("feature").is_in(measured))["feature", "value"]
        for feature, value in values.filter(
            pl.int_range(pl.len()).over("feature") < _VALUES_A_FEATURE
        ).rows():
            if (quantity := first_quantity(value)) and quantity.number:
                for unit in quantity.units:
                    if any(own.measure == unit.measure for own in units()[atoms(tree[feature].unit or "")]):
                        self._amounts[unit.measure][feature].append(quantity.number * unit.size)

    @property
    def measures(self) -> set[str]:
        return set(self._amounts)

    def choice(self, quantity: Terms) -> Choice:
        """The features that a number with its unit could measure, the likeliest as the usual one."""
        digits, *spelling = quantity if quantity[0].isalnum() or quantity[0][0].isdigit() else quantity[::-1]
        amount = number(digits) or lexicon().numbers.get(digits)
        is_article = amount == 1 and len(spelling) == 1 and digits != "1"
        fits: dict[int, tuple[bool, float]] = {}
        for unit in units().get(tuple(spelling), ()) if amount else ():
            features = self._amounts.get(unit.measure, {})
            # Where the sheets give something in cups, "two cups" is not what they give in millilitres.
            alike = [feature for feature in features if self._tree[feature].unit == unit.name] or features
            for feature, known in features.items():
                apart = [abs(math.log(value / ((amount or 1) * unit.size))) for value in known]
                if min(apart) < math.log(_LEEWAY) or unit.measure == MONEY:
                    needs_context = unit.measure in _EVERYDAY or is_article or feature not in alike
                    fits[feature] = (needs_context, -sum(math.exp(-5 * gap) for gap in apart))
        ranked = tuple(sorted(fits, key=lambda feature: (fits[feature], feature)))
        return Choice(ranked[0], ranked[1:]) if ranked and not fits[ranked[0]][0] else Choice(None, ranked)
