"""The feature tree of the selected product."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from engine.summary.filters import has_words
from reviewtui.browser.charts import balance, spark
from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, spread, width_of
from reviewtui.browser.panes.pane import Pane
from reviewtui.browser.subject import ROOT

if TYPE_CHECKING:
    from engine.summary.tally import Tally
    from reviewtui.browser.screens.main import MainScreen

WIDTH_FOR_TREND = 46


class FeaturesPane(Pane[int]):
    """Features are remembered by path, because each analysis and each edit numbers them anew."""

    NOUN = "features"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "fold", "Fold or unfold this feature", "fold"),
        key("minus", "fold_all", "Fold every feature"),
        key("plus,equals_sign", "unfold_all", "Unfold every feature"),
        key("r", "rename", "Rename this feature", "rename"),
        key("m", "merge", "Merge this feature into another", "merge"),
        key("v", "move", "Move this feature under another", "move"),
        key("d", "dismiss", "Hide this feature and its points", "hide"),
        key("a", "alias", "Add words that reviewers use for this feature"),
    ]

    def __init__(self, main: MainScreen) -> None:
        super().__init__(main, "features")
        self.tally: Tally | None = None
        self.wanted: tuple[str, ...] = ()
        self._open_depth: int | None = None
        self._is_open: dict[tuple[str, ...], bool] = {}

    @property
    def feature(self) -> int:
        return self.current or ROOT

    def load(self, tally: Tally | None, waiting: str) -> None:
        """`waiting` says why there is no tree yet, if that is so."""
        self.tally = tally
        self.entitle(self.heading("Features"))
        if tally is None or waiting:
            self.show([], empty=waiting)
            return
        tree = tally.index.tree
        paths = (self.wanted[:depth] for depth in range(len(self.wanted), -1, -1))
        wanted = next(found[0] for path in paths if (found := tree.find(path)))
        for above in list(tree.ancestry(wanted))[1:]:
            if not self._opened(tally, above):
                self._is_open[tally.index.paths[above]] = True
        rows = self._found(tally, ROOT) if self.search else list(self._unfolded(tally, ROOT))
        if self.search:
            kept = [wanted] if self._matches(tally, wanted) else []
            kept += [feature for feature in rows if self._matches(tally, feature)]
        else:
            kept = list(tree.ancestry(wanted))
        self.show(
            rows, next((rows.index(feature) for feature in kept if feature in rows), 0), self.nothing_found()
        )

    def moved(self) -> None:
        if self.tally:
            self.wanted = self.tally.index.paths[self.feature]
        super().moved()

    def draw(self, row: int, width: int) -> Line:
        tally = self.tally
        assert tally is not None
        standing, depth = tally.standing(row), len(tally.index.paths[row])
        fold = "" if row == ROOT else "  "
        if row != ROOT and tally.children(row):
            fold = "▾ " if self.search or self._opened(tally, row) else "▸ "
        name: Line = [
            (" " * max(depth - 1, 0) * 2 + fold, "muted"),
            (tally.index.tree[row].name, "bold" if depth <= 1 else "" if standing.reviews else "muted"),
        ]
        if standing.value:
            name.append((f"  {standing.value}", "accent"))
        figures = [(" ", ""), *balance(standing, 6 if width < 60 else 12)]
        count = f"{standing.reviews:,}" if standing.reviews else ""
        figures.append((" " + count.rjust(len(f"{len(tally.reviews):,}")), ""))
        if width >= WIDTH_FOR_TREND and tally.periods:
            figures += spark(
                None if row == ROOT else tally.trend(tally.feature_reviews(row)), tally.periods + 1
            )
        for number, said in enumerate(tally.descriptors(row)[:3] if row != ROOT else []):
            word = (", " if number else "  ") + said.text, "muted"
            if width_of([*name, word, *figures]) > width:
                break
            name.append(word)
        return spread(name, figures, width)

    def pressed(self, x: int) -> None:
        tally = self.tally
        if tally and tally.children(self.feature) and x < 2 * len(tally.index.paths[self.feature]):
            self.action_fold()

    def action_fold(self) -> None:
        """On a feature with nothing under it, fold the one above."""
        if (tally := self.tally) and self.feature != ROOT and not self.search:
            feature = self.feature if tally.children(self.feature) else tally.index.tree[self.feature].parent
            if feature:
                self.wanted = tally.index.paths[feature]
                self._is_open[self.wanted] = not self._opened(tally, feature)
                self.main.reload()

    def action_fold_all(self) -> None:
        self._open_depth, self._is_open, self.wanted = 0, {}, self.wanted[:1]
        self.main.reload()

    def action_unfold_all(self) -> None:
        self._open_depth, self._is_open = 99, {}
        self.main.reload()

    async def action_rename(self) -> None:
        await self.main.corrections.rename_feature()

    async def action_merge(self) -> None:
        await self.main.corrections.merge_feature()

    async def action_move(self) -> None:
        await self.main.corrections.move_feature()

    def action_dismiss(self) -> None:
        self.main.corrections.hide_feature()

    async def action_alias(self) -> None:
        await self.main.corrections.alias_feature()

    def _opened(self, tally: Tally, feature: int) -> bool:
        path = tally.index.paths[feature]
        if self._open_depth is None:
            # In a short window, one open branch would hide all the others.
            self._open_depth = int(self.screen.has_class("-tall"))
        return self._is_open.get(path, len(path) <= self._open_depth)

    def _unfolded(self, tally: Tally, feature: int) -> Iterator[int]:
        yield feature
        if self._opened(tally, feature):
            for child in tally.children(feature):
                yield from self._unfolded(tally, child)

    def _matches(self, tally: Tally, feature: int) -> bool:
        node = tally.index.tree[feature]
        return any(has_words(name, self.search) for name in (node.name, *node.aliases))

    def _found(self, tally: Tally, feature: int) -> list[int]:
        """The features that match the search, with those above them."""
        below = [found for child in tally.children(feature) for found in self._found(tally, child)]
        return [feature, *below] if below or self._matches(tally, feature) else []
