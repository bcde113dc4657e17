"""One mention wherever a review names a feature, from the sheets' matches and the reader's targets."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from engine.arrays import Ints, expand, slices, tally
from engine.features.distinct import map_distinct
from engine.features.lexicon import Phrases, Terms, atoms, is_character, lexicon, simplified
from engine.features.matching import Ranges, match_sheets
from engine.features.names import Choice, Names
from engine.features.targets import SURE, Targets
from engine.features.tree import FEATURE, ROOT, FeatureTree
from engine.text.reading import Reading

KIND = pl.Enum(["explicit", "implicit", "mined"])
TRUSTED = 0.5
"""The share of a wording's uses that the reader must mark for the rest to count too."""
NEARBY = 6
"""In tokens: how far a context reaches."""
_COLUMNS = ("sentence", "first", "stop", "start", "end", "choice", "kind")


class Finder:
    """Spans have `sentence`, `first`, `stop`, `start`, `end`, `kind` and a number in `choices`."""

    def __init__(self, reading: Reading, tree: FeatureTree, names: Names, products: Phrases) -> None:
        self.reading, self.tree, self.names, self.products = reading, tree, names, products
        self.choices: dict[Choice, int] = {}

    def from_sheets(self, sheets: FeatureTree, aliases: Sequence[str]) -> pl.DataFrame:
        """With `atoms` too. A quantity takes the place of a name within it, as in "8 megapixels"."""
        named, measured = match_sheets(self.reading, sheets, aliases)
        ranges = Ranges(self.tree)
        implicit = self._chosen(measured, ranges.choice, "implicit")
        explicit = self._chosen(named, self._name, "explicit")
        # But the network "4G" is not four grams.
        is_name = implicit.join(explicit, on=["sentence", "start", "end"], how="semi")["first"].implode()
        implicit = implicit.filter(~pl.col("first").is_in(is_name))
        return pl.concat([explicit.filter(overlapping(explicit, implicit) < 0), implicit]).sort(
            "sentence", "start"
        )

    def from_targets(self, targets: Targets) -> pl.DataFrame:
        """With `confidence` and `phrase` too. Those that name only the product have no `choice`."""
        choices = pl.Series([self._target(terms) for terms in targets.terms], dtype=pl.Int32)
        return self._located(targets.spans).with_columns(
            choice=choices.gather(targets.spans["phrase"]), kind=pl.lit("mined", KIND)
        )

    def combine(self, matches: pl.DataFrame, marked: pl.DataFrame, insisted: Sequence[str]) -> pl.DataFrame:
        """The sheets' matches, then the targets that they leave, then other uses of those targets' words."""
        sure = marked.filter(pl.col("confidence") > SURE)
        found = self._credible(matches, sure, insisted).select(_COLUMNS)
        for more in (sure, self._unmarked(sure)):
            is_fresh = more["choice"].is_not_null() & pl.Series(overlapping(more, found) < 0)
            found = _merged(found, more.select(_COLUMNS).filter(is_fresh))
        return found

    def _credible(self, matches: pl.DataFrame, sure: pl.DataFrame, insisted: Sequence[str]) -> pl.DataFrame:
        """A match counts if it is within a target, whose feature it takes, or if its wording mostly is."""
        row = pl.Series(overlapping(matches, sure)).replace(-1, None)
        whole, usual = sure["choice"].gather(row), self._usual()
        is_name = map_distinct(
            matches["atoms"],
            lambda text: bool(self.names.exact(lexicon().terms_of(tuple(text.split())))),
            pl.Boolean,
        )
        matches = matches.with_columns(row=row, whole=whole, is_name=is_name, meant=usual.gather(whole))
        is_marked, meant = pl.col("row").is_not_null(), pl.col("meant")
        rate = (is_marked.sum().over("atoms") + 0.2 + pl.col("is_name")) / (pl.len().over("atoms") + 2)
        mined = [feature for feature, node in enumerate(self.tree.nodes) if node.mined]
        # The "screen" of "screen protector" is no mention of the screen.
        is_modifier = meant.is_in(mined).fill_null(False) & (pl.col("end") < sure["end"].gather(row))
        speaks_for_target = pl.col("whole").is_not_null() & ~is_modifier
        is_certain = (pl.col("kind") == "implicit") | pl.col("atoms").is_in(
            [" ".join(atoms(simplified(word))) for word in insisted]
        )
        return matches.filter(
            is_certain
            | pl.when(is_marked)
            .then(speaks_for_target & pl.col("row").is_last_distinct())
            .otherwise(rate > TRUSTED)
        ).with_columns(choice=pl.when(~is_certain, meant != ROOT).then("whole").otherwise("choice"))

    def settle(self, spans: pl.DataFrame, context: pl.DataFrame) -> pl.Series:
        """Each span's feature: by the nearest plain mention in `context` if it has a choice, or else null."""
        usual, choices = self._usual(), list(self.choices)
        is_open = pl.Series([bool(choice.others) for choice in choices], dtype=pl.Boolean)
        plain = context.filter(~is_open.gather(context["choice"])).select(
            "sentence", "first", near=pl.lit(usual).gather("choice")
        )
        rows = is_open.gather(spans["choice"]).fill_null(False).arg_true()
        pairs = (
            spans[rows]
            .select("sentence", "first", "choice")
            .with_row_index()
            .sort("first")
            .join_asof(
                plain.filter(pl.col("near") != ROOT).sort("first"),
                on="first",
                by="sentence",
                strategy="nearest",
                tolerance=NEARBY,
                check_sortedness=False,
            )
            .sort("index")
        )
        distinct = pairs.select("choice", "near").unique()
        settled = [self._in_context(choices[choice], near) for choice, near in distinct.rows()]
        pairs = pairs.join(
            distinct.with_columns(feature=pl.Series(settled, dtype=FEATURE)),
            on=["choice", "near"],
            how="left",
            nulls_equal=True,
            maintain_order="left",
        )
        return usual.gather(spans["choice"]).scatter(rows, pairs["feature"]).alias("feature")

    def _in_context(self, choice: Choice, near: int | None) -> int | None:
        if near is None:
            return choice.usual
        around = set(self.tree.ancestry(near))
        options = [feature for feature in (choice.usual, *choice.others) if feature is not None]
        best = max(options, key=lambda feature: len(around.intersection(self.tree.ancestry(feature))))
        return best if len(around.intersection(self.tree.ancestry(best))) > 1 else choice.usual

    def _unmarked(self, sure: pl.DataFrame) -> pl.DataFrame:
        """Every use of a word that the reader mostly takes for one feature."""
        reading = self.reading
        inside, _ = expand(sure["first"].to_numpy(), sure["stop"].to_numpy())
        size = len(reading.words)
        rate = tally(reading.word[inside], size) / (reading.uses + 1)
        alone = sure.filter(
            pl.col("stop") - pl.col("first") == 1, pl.lit(self._usual()).gather("choice") != ROOT
        )
        choice = np.full(size, -1, np.int32)
        choice[reading.word[alone["first"].to_numpy()]] = alone["choice"].to_numpy()
        is_wanted = ((choice >= 0) & (rate > TRUSTED))[reading.word]
        is_wanted[inside] = False
        first = np.flatnonzero(is_wanted).astype(np.int32)
        sentence = np.searchsorted(reading.sentences["stop"].to_numpy(), first, side="right").astype(np.int32)
        spans = pl.DataFrame(
            {"sentence": sentence, "first": first, "stop": first + 1, "choice": choice[reading.word[first]]}
        )
        return self._located(spans).with_columns(kind=pl.lit("mined", KIND))

    def _target(self, terms: Terms) -> int | None:
        """A lone character that names no feature is a piece of a word."""
        choice = self.names.resolve(terms)
        return (
            None
            if not terms or (choice.usual == ROOT and is_character("".join(terms)))
            else self.number(choice)
        )

    def _name(self, parts: Terms) -> Choice:
        terms = self.products.removed_from(lexicon().terms_of(parts))
        choice = self.names.resolve(terms)
        return self.names.containing(terms) if choice.usual == ROOT else choice

    def _chosen(self, spans: pl.DataFrame, choose: Callable[[Terms], Choice], kind: str) -> pl.DataFrame:
        def number(text: str) -> int | None:
            choice = choose(tuple(text.split()))
            return None if choice == Choice(None) else self.number(choice)

        choice = map_distinct(spans["atoms"], number, pl.Int32)
        return spans.with_columns(choice=choice, kind=pl.lit(kind, KIND)).drop_nulls("choice")

    def _located(self, spans: pl.DataFrame) -> pl.DataFrame:
        start, end = self.reading.characters(spans["first"], spans["stop"])
        return spans.with_columns(start=start, end=end)

    def number(self, choice: Choice) -> int:
        return self.choices.setdefault(choice, len(self.choices))

    def _usual(self) -> pl.Series:
        return pl.Series([choice.usual for choice in self.choices], dtype=FEATURE)


def _merged(spans: pl.DataFrame, more: pl.DataFrame) -> pl.DataFrame:
    """Of two tables in order, as one. This takes less memory than sorting."""
    first, second = (table.with_columns(place=_positions(table, "start")) for table in (spans, more))
    return first.merge_sorted(second, key="place").drop("place")


def _positions(spans: pl.DataFrame, column: str) -> Ints:
    return (spans["sentence"].cast(pl.Int64) * 2**32 + spans[column]).to_numpy()


def overlapping(spans: pl.DataFrame, others: pl.DataFrame) -> Ints:
    """For each span, the last row of the ordered `others` that shares a character with it, or -1."""
    starts, ends = _positions(others, "start"), np.append(_positions(others, "end"), -1)
    rows = np.empty(len(spans), np.int32)
    for some in slices(len(spans)):
        row = np.searchsorted(starts, _positions(spans[some], "end")) - 1
        rows[some] = np.where(ends[row] > _positions(spans[some], "start"), row, -1)
    return rows


def without_repeats(mentions: pl.DataFrame, tree: FeatureTree) -> pl.DataFrame:
    """In "the screen's brightness", the first mention says nothing that the second does not."""
    following = pl.col("sentence", "first", "feature").shift(-1).name.prefix("next_")
    repeats = (
        mentions.with_columns(following)
        .with_row_index()
        .filter(
            pl.col("sentence") == pl.col("next_sentence"),
            pl.col("next_first") - pl.col("stop") <= 1,
            pl.col("feature") != ROOT,
        )
        .join(tree.lineage, left_on=["next_feature", "feature"], right_on=["feature", "ancestor"], how="semi")
    )
    return mentions.filter(~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(repeats["index"].implode()))


def in_reviews(mentions: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Mentions as `Analysis` has them."""
    place = reading.sentences.select("review", "field")[mentions["sentence"]]
    return place.hstack(mentions.select("start", "end", "feature", "kind"))
