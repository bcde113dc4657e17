"""Correcting the lists in place: each asks what it needs, saves an edit, and has everything recounted."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from engine.features import edits
from engine.features.edits import Edit
from engine.features.tree import ROOT, FeatureTree
from engine.summary.tally import Tally
from reviewtui.browser.charts import SIGN
from reviewtui.browser.panes.points import PointsPane
from reviewtui.browser.screens.dialogs import Form, Picker
from reviewtui.browser.widgets.text_field import TextField

if TYPE_CHECKING:
    from reviewtui.browser.screens.main import MainScreen

MOST_CANDIDATES = 2_000
"""Points a side that are offered to merge into, from the most said."""


class Corrections:
    def __init__(self, main: MainScreen) -> None:
        self._main, self._browser, self._session = main, main.browser, main.session

    async def rename_feature(self) -> None:
        if found := self._feature():
            tree, feature = found
            name = TextField(tree[feature].name, longest=80)

            def submit() -> None:
                if name.value.strip() != tree[feature].name:
                    self._save(edits.rename_feature(tree, feature, name.value))

            await self._browser.push_screen(Form(f"Rename “{tree[feature].name}”", [("Name", name)], submit))

    async def alias_feature(self) -> None:
        if found := self._feature():
            tree, feature = found
            words = TextField(hint="jug, pitcher", longest=200)
            known = ", ".join(dict.fromkeys(alias.lower() for alias in tree[feature].aliases[:12]))
            note = f"{known and f'Known already: {known}. '}The reviews will be analysed again."

            def submit() -> None:
                self._save(edits.alias_feature(tree, feature, words.value.replace("，", ",").split(",")))

            await self._browser.push_screen(
                Form(f"Other words for “{tree[feature].name}”", [("Words", words)], submit, note)
            )

    async def merge_feature(self) -> None:
        if found := self._feature():
            tree, feature = found
            others = [other for other in range(1, len(tree)) if other != feature]
            title = f"Merge “{tree[feature].name}” into"
            await self._pick(
                title, _paths(tree, others), lambda at: edits.merge_features(tree, feature, others[at])
            )

    async def move_feature(self) -> None:
        if found := self._feature():
            tree, feature = found
            others = [
                other
                for other in range(len(tree))
                if other not in tree.branch(feature) and other != tree[feature].parent
            ]
            title = f"Move “{tree[feature].name}” under"
            await self._pick(
                title, _paths(tree, others), lambda at: edits.move_feature(tree, feature, others[at])
            )

    def hide_feature(self) -> None:
        if found := self._feature():
            tree, feature = found
            pane = self._main.features
            after = next((row for row in pane.rows[pane.cursor :] if row not in tree.branch(feature)), ROOT)
            if self._try(lambda: edits.hide_feature(tree, feature)):
                pane.wanted = tree.path(after)

    def dismiss_point(self, pane: PointsPane) -> None:
        if found := self._point(pane):
            self._try(lambda: edits.dismiss_point(found[0].index.analysis, found[1]))

    def flip_point(self, pane: PointsPane) -> None:
        if found := self._point(pane):
            self._try(lambda: edits.flip_point(found[0].index.analysis, found[1]))

    async def merge_point(self, pane: PointsPane) -> None:
        if found := self._point(pane):
            tally, point = found
            index = tally.index
            sides = [
                tally.points(side)[:MOST_CANDIDATES].tolist() for side in (pane.positive, not pane.positive)
            ]
            others = [other for side in sides for other in side if other != point]
            labels = [
                "{} {} ({:,})".format(SIGN[bool(index.positive[other])], *tally.said(other))
                for other in others
            ]
            title = f"Merge “{tally.wording(point)}” into"
            await self._pick(title, labels, lambda at: edits.merge_points(index.analysis, point, others[at]))

    async def merge_product(self) -> None:
        pane = self._main.products
        if (product := pane.current) is None:
            self._browser.tell("Choose the product to merge first.")
            return
        words = set(product.casefold().split())
        others = [name for name in pane.catalogue.names if name != product]
        others.sort(key=lambda name: -len(words.intersection(name.casefold().split())))

        def merge(at: int) -> Edit:
            pane.wanted = [product, others[at]]
            return edits.merge_products(product, others[at])

        await self._pick(f"Merge “{product}” into", others, merge)

    def undo(self) -> None:
        with self._browser.telling_faults():
            folder = self._main.products.catalogue.corpus.folder
            before = edits.load_edits(folder)
            self._session.set_edits(edits.undo_edit(folder))
            self._browser.tell(f"Undone: {before[-1]}." if before else "There is no correction to undo.")

    def _is_ready(self) -> bool:
        """An edit names things as they are after all earlier ones, so those must be on screen."""
        counts = self._session.counts
        if not counts or not counts.is_final:
            self._browser.tell("Corrections can be made once the analysis is done.")
            return False
        if not self._session.is_counted:
            self._browser.tell("The last change is still being counted. Try again in a moment.")
        return self._session.is_counted

    def _feature(self) -> tuple[FeatureTree, int] | None:
        pane = self._main.features
        if not self._is_ready() or pane.tally is None:
            return None
        if pane.feature == ROOT:
            self._browser.tell(edits.NOT_A_FEATURE)
            return None
        return pane.tally.index.tree, pane.feature

    def _point(self, pane: PointsPane) -> tuple[Tally, int] | None:
        if not self._is_ready() or pane.tally is None or pane.current is None:
            return None
        if pane.tally.index.is_overall(pane.current):
            self._browser.tell("That line gathers many verdicts. Choose a specific point.")
            return None
        return pane.tally, pane.current

    async def _pick(self, title: str, labels: Sequence[str], make: Callable[[int], Edit]) -> None:
        def picked(chosen: int | None) -> None:
            if chosen is not None:
                self._try(lambda: make(chosen))

        await self._browser.push_screen(Picker(title, labels), picked)

    def _try(self, make: Callable[[], Edit]) -> bool:
        with self._browser.telling_faults():
            self._save(make())
            return True
        return False

    def _save(self, edit: Edit) -> None:
        self._session.set_edits(edits.add_edit(self._main.products.catalogue.corpus.folder, edit))
        self._browser.tell(f"Saved: {edit}. Press u to undo.")


def _paths(tree: FeatureTree, features: Sequence[int]) -> list[str]:
    return [" › ".join(tree.path(feature)) or "(the top level)" for feature in features]
