"""The outline of a kind of product. A feature is a position in `nodes`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import polars as pl

ROOT = 0
"""The product as a whole."""
FEATURE = pl.Int32
Route = tuple[str, ...]
"""The names from a top branch down to a feature. The root's is empty."""

SPECS = pl.Schema(
    {"feature": FEATURE, "sheet": pl.String, "name": pl.String, "product": pl.String, "value": pl.String}
)
_NODES: dict[str, Any] = {
    "name": pl.String,
    "parent": FEATURE,
    "unit": pl.String,
    "aliases": pl.List(pl.String),
    "mined": pl.Boolean,
}


@dataclass(frozen=True)
class Feature:
    name: str
    parent: int | None = None
    unit: str | None = None
    aliases: tuple[str, ...] = ()
    """Its other names, on sheets and in reviews."""
    mined: bool = False
    """Whether it comes from the reviews alone."""

    def absorbing(self, other: Feature) -> Feature:
        aliases = dict.fromkeys((*self.aliases, other.name, *other.aliases))
        aliases.pop(self.name, None)
        return replace(
            self, unit=self.unit or other.unit, aliases=tuple(aliases), mined=self.mined and other.mined
        )


@dataclass(frozen=True)
class FeatureTree:
    nodes: tuple[Feature, ...] = (Feature("Overall"),)
    """In reading order: a feature comes straight before those under it."""
    specs: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=SPECS))
    """A row each time that a sheet lists a feature: `feature`, `sheet`, `name` as written there, the sheet's
    `product` (or null), and `value` (empty for a heading or a placeholder)."""

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, feature: int) -> Feature:
        return self.nodes[feature]

    def children(self, feature: int) -> list[int]:
        return self._children[feature]

    def ancestry(self, feature: int) -> Iterator[int]:
        """The feature, its parent, and so on to the root."""
        above: int | None = feature
        while above is not None:
            yield above
            above = self.nodes[above].parent

    def path(self, feature: int) -> Route:
        return tuple(self.nodes[above].name for above in self.ancestry(feature) if above != ROOT)[::-1]

    def branch(self, feature: int) -> range:
        """The feature and all under it."""
        last = feature
        while below := self._children[last]:
            last = below[-1]
        return range(feature, last + 1)

    @cached_property
    def lineage(self) -> pl.DataFrame:
        """Each `feature` beside each `ancestor`, itself included: join on it to roll counts up."""
        pairs = [(feature, above) for feature in range(len(self)) for above in self.ancestry(feature)]
        return pl.DataFrame(pairs, {"feature": FEATURE, "ancestor": FEATURE}, orient="row")

    def sources(self, feature: int) -> list[tuple[str, str]]:
        """Each sheet that lists the feature, and its name there."""
        return self._sources.get(feature, [])

    def values(self, product: str) -> dict[int, str]:
        """What the product's own sheets say of each feature."""
        stated = self.specs.filter((pl.col("product") == product) & (pl.col("value") != ""))
        return dict(
            stated.unique("feature", keep="first", maintain_order=True)["feature", "value"].iter_rows()
        )

    def find(self, path: Sequence[str]) -> list[int]:
        """The features that best fit a path, in any letter case: one, unless it is unknown or ambiguous.

        Only the last name has to fit, so a path still leads to a feature that a refit has put elsewhere.
        """
        if not path:
            return [ROOT]
        *above, name = (part.casefold() for part in path)

        def fit(feature: int) -> tuple[bool, int, bool]:
            *own_above, own_name = (part.casefold() for part in self.path(feature))
            return own_above == above and own_name == name, len({*own_above} & {*above}), own_name == name

        fits = {feature: fit(feature) for feature in self._named.get(name, [])}
        return [feature for feature in fits if fits[feature] == max(fits.values())]

    def rearranged(
        self, nodes: Sequence[Feature], homes: Mapping[int, int | None], order: Callable[[int], float] = float
    ) -> tuple[Self, pl.Series]:
        """A tree of `nodes`, which may be in any order after the root, and the new number of each.

        A node in `homes` is merged into the one given, or dropped with its branch if that is None.
        """

        def home(feature: int | None) -> int | None:
            while feature is not None and feature in homes:
                feature = homes[feature]
            return feature

        below: dict[int | None, list[int]] = {}
        for feature, node in enumerate(nodes):
            if feature not in homes:
                below.setdefault(home(node.parent), []).append(feature)
        numbers: dict[int | None, int] = {}
        ordered, waiting = [], [ROOT]
        while waiting:
            feature = waiting.pop()
            ordered.append(replace(nodes[feature], parent=numbers.get(home(nodes[feature].parent))))
            numbers[feature] = len(numbers)
            waiting += sorted(below.get(feature, []), key=order)[::-1]
        renumbered = pl.Series("feature", [numbers.get(home(old)) for old in range(len(nodes))], FEATURE)
        return type(self)(tuple(ordered), renumber(self.specs, renumbered)), renumbered

    def united(self) -> tuple[Self, pl.Series]:
        """As `rearranged`, with features of one name and parent merged: no path could tell them apart."""
        nodes, homes = list(self.nodes), dict[int, int]()
        first: dict[tuple[int, str], int] = {}
        for feature, node in enumerate(self.nodes[1:], 1):
            parent = homes.get(node.parent or ROOT, node.parent or ROOT)
            if (home := first.setdefault((parent, node.name.casefold()), feature)) != feature:
                homes[feature], nodes[home] = home, nodes[home].absorbing(node)
        return self.rearranged(nodes, homes)

    def outline(self, feature: int = ROOT) -> dict[str, Any]:
        """The branch as plain nested data."""
        node = self.nodes[feature]
        return {
            "name": node.name,
            "unit": node.unit,
            "aliases": list(node.aliases),
            "mined": node.mined,
            "sources": [{"sheet": sheet, "name": name} for sheet, name in self.sources(feature)],
            "children": [self.outline(child) for child in self.children(feature)],
        }

    def to_tables(self) -> dict[str, pl.DataFrame]:
        return {"nodes": pl.DataFrame(map(astuple, self.nodes), _NODES, orient="row"), "specs": self.specs}

    @classmethod
    def from_tables(cls, tables: Mapping[str, pl.DataFrame]) -> Self:
        rows = tables["nodes"].rows()
        nodes = (
            Feature(name, parent, unit, tuple(aliases), mined) for name, parent, unit, aliases, mined in rows
        )
        return cls(tuple(nodes), tables["specs"])

    @cached_property
    def _children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.nodes]
        for feature, node in enumerate(self.nodes):
            if node.parent is not None:
                children[node.parent].append(feature)
        return children

    @cached_property
    def _sources(self) -> dict[int, list[tuple[str, str]]]:
        sources: dict[int, list[tuple[str, str]]] = {}
        for feature, sheet, name in self.specs["feature", "sheet", "name"].unique(maintain_order=True).rows():
            sources.setdefault(feature, []).append((sheet, name))
        return sources

    @cached_property
    def _named(self) -> dict[str, list[int]]:
        named: dict[str, list[int]] = {}
        for feature, node in enumerate(self.nodes[1:], 1):
            for name in {name.casefold() for name in (node.name, *node.aliases)}:
                named.setdefault(name, []).append(feature)
        return named


def renumber(table: pl.DataFrame, numbers: pl.Series) -> pl.DataFrame:
    """Give each row the new number of its `feature` or `point`, as `numbers` is named, or drop it."""
    column = table[numbers.name]
    return table.with_columns(numbers.gather(column).cast(column.dtype)).drop_nulls(numbers.name)
