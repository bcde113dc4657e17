"""Two to four products side by side, feature by feature."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from engine.features.tree import ROOT
from engine.summary.comparison import compare, leader
from engine.summary.exports import USUAL_TOP, render
from engine.summary.model import COMPARED, Contrast, Standing
from engine.summary.summarise import summary_of
from engine.summary.tally import Tally
from engine.summary.wording import counted, percent, sparkline
from reviewtui.browser.charts import SIDE, SIGN, balance, mean_stars, sides
from reviewtui.browser.keys import EVERYWHERE, key
from reviewtui.browser.lines import Line, fit, joined, spread, width_of, wrap
from reviewtui.browser.panes.header import FilterLine, Header
from reviewtui.browser.screens.dialogs import Picker
from reviewtui.browser.screens.exporting import open_export
from reviewtui.browser.widgets.canvas import Panel, Rows
from reviewtui.browser.widgets.footer import Footer

if TYPE_CHECKING:
    from reviewtui.browser.screens.main import MainScreen

GAP = 3
WIDEST_COLUMN = 56
WIDTH_FOR_BAR = 22


async def open_comparison(main: MainScreen) -> None:
    """The marked products; with fewer than two, the selected one too, and then one that the user picks."""
    products, browser = main.products, main.browser
    names = list(products.marked)
    if len(names) < COMPARED[0] and products.current not in (None, *names):
        names.append(str(products.current))
    others = [name for name in products.catalogue.products(products.order) if name not in names]

    async def show(chosen: int | None) -> None:
        if chosen is not None:
            await browser.push_screen(CompareScreen(main, [*names, others[chosen]]))

    if len(names) in COMPARED:
        await browser.push_screen(CompareScreen(main, names))
    elif names and others:
        await browser.push_screen(Picker(f"Compare {names[0]} with", others), show)
    else:
        browser.tell(
            "Mark two to four products with Space, then press c." if others else "There is no other product."
        )


def _widths(width: int, products: int) -> tuple[int, int]:
    """Of the features' names, and of each product's column."""
    names = min(max(width // 5, 12), 30)
    return names, min(max((width - names) // products - GAP, 1), WIDEST_COLUMN)


def _across(name: Line, cells: Iterable[Line], width: int, products: int) -> Line:
    names, each = _widths(width, products)
    return joined([fit(name, names), *(fit(cell, each) for cell in cells)], (" │ ", "border"))


class Table(Rows[Contrast]):
    tallies: list[Tally]
    column = 0

    def draw(self, row: Contrast, width: int) -> Line:
        each, best = _widths(width, len(self.tallies))[1], leader(row.standings)
        name = "  " * (len(row.path) - 1) + self.tallies[0].index.tree[row.feature].name
        cells = (_cell(standing, each, at == best) for at, standing in enumerate(row.standings))
        return _across([(name, "bold" * (len(row.path) <= 1))], cells, width, len(self.tallies))

    def pressed(self, x: int) -> None:
        names, each = _widths(self.size.width - 2, len(self.tallies))
        self.turn_to((x - names) // (each + GAP) if x >= names else self.column)

    def turn_to(self, column: int) -> None:
        self.column = min(max(column, 0), len(self.tallies) - 1)
        self.moved()


def _cell(standing: Standing, width: int, is_best: bool) -> Line:
    counts = [*sides(standing), (" ▲" * is_best, "bold")]
    value: Line = [(standing.value or "", "accent")]
    if width < WIDTH_FOR_BAR:
        return joined([counts if width_of(counts) else [], value], (" ", ""))
    cells = min(width // 5, 10)
    return [
        *balance(standing, cells),
        (" ", ""),
        *fit(counts, max(width_of(counts), min(width // 3, 14))),
        (" ", ""),
        *value,
    ]


class CompareScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("escape,c", "close", "Back to the products", "back"),
        key("l,right", "right", "The next product", "next product"),
        key("h,left", "left", "The previous product"),
        key("enter", "go_in", "Open this feature of the chosen product, with its reviews", "open"),
        key("space", "fold", "Show only the main features, or all again", "fold"),
        key("e", "export", "Export the comparison", "export"),
        key("y", "copy", "Copy the comparison as Markdown", "copy"),
        *EVERYWHERE,
    ]

    def __init__(self, main: MainScreen, products: list[str]) -> None:
        super().__init__()
        self._main, self._products = main, products
        self._table = Table(self._moved, self.action_go_in, "table")
        self._heads, self._points = Panel(self._head_lines, "heads"), Panel(self._point_lines, "said")
        self._is_folded = False
        self._filter_line = FilterLine(keys=False)

    def compose(self) -> ComposeResult:
        yield from (Header(), self._filter_line, self._heads, self._table, self._points, Footer())

    def on_mount(self) -> None:
        self._main.browser.recounted.subscribe(self, lambda _: self._load(), immediate=True)
        self._load()

    def action_close(self) -> None:
        self.dismiss()

    def action_right(self) -> None:
        self._table.turn_to(self._table.column + 1)

    def action_left(self) -> None:
        self._table.turn_to(self._table.column - 1)

    def action_go_in(self) -> None:
        row = self._table.current
        self.dismiss()
        self._main.go_to(self._products[self._table.column], row.path if row else ())

    def action_fold(self) -> None:
        self._is_folded = not self._is_folded
        self._load()

    async def action_export(self) -> None:
        await open_export(self._main, self._products)

    def action_copy(self) -> None:
        def report() -> str:
            summary = summary_of(tally.index, tally.catalogue, products, USUAL_TOP["md"], "most said", True)
            return render(summary, "md")

        if self._table.length:
            tally, products = self._table.tallies[0], self._products
            self._main.session.export(report, lambda text: self._main.browser.copy(text, "the comparison"))

    def _load(self) -> None:
        counts = self._main.session.counts
        assert counts is not None
        self._products = [
            name for name in self._products if name in counts.catalogue
        ] or counts.catalogue.names[:1]
        tallies = self._table.tallies = [counts.tally(name) for name in self._products]
        whole = Contrast(ROOT, (), [tally.standing(ROOT) for tally in tallies])
        rows = [whole, *compare(tallies)] if counts.is_final else []
        rows = [row for row in rows if len(row.path) <= 1 or not self._is_folded]
        path = self._table.current.path if self._table.current else self._main.features.wanted
        cursor = max((at for at, row in enumerate(rows) if row.path == path[: len(row.path)]), default=0)
        self._table.show(rows, cursor, "The features will be compared here when the analysis is done.")
        self._table.entitle("Features", "▲ the best liked")
        self._filter_line.load(counts.catalogue)
        self._moved()

    def _moved(self) -> None:
        row = self._table.current
        self._points.entitle(" · ".join(["Pros and cons", *(row.path[-1:] if row else ())]))
        self._heads.redraw()
        self._points.redraw()

    def _head_lines(self, width: int) -> list[Line]:
        each = _widths(width, len(self._products))[1]
        heads = (_head(tally, each, at == self._table.column) for at, tally in enumerate(self._table.tallies))
        return self._side_by_side(list(heads), width)

    def _point_lines(self, width: int) -> list[Line]:
        if (row := self._table.current) is None:
            return []
        each, height = _widths(width, len(self._products))[1], self._points.size.height
        has_values = any(standing.value for standing in row.standings)
        count = max((height - has_values) // 2, 1)
        cells = []
        for tally, standing in zip(self._table.tallies, row.standings, strict=True):
            lines: list[Line] = [[(standing.value or "", "accent")]] if has_values else []
            for positive in True, False:
                points = [
                    _point(tally, point, each)
                    for point in tally.points(positive, row.feature)[:count].tolist()
                ]
                lines += points + [[]] * (count - len(points))
            cells.append(lines)
        labels = ["Spec"] * has_values + ["Pros", *[""] * (count - 1), "Cons"]
        return self._side_by_side(cells, width, labels)

    def _side_by_side(self, columns: list[list[Line]], width: int, labels: Iterable[str] = ()) -> list[Line]:
        names: list[Line] = [[(label, "muted")] for label in labels]
        return [
            _across(name, cells, width, len(columns))
            for name, *cells in zip_longest(names, *columns, fillvalue=[])
        ]


def _head(tally: Tally, width: int, is_chosen: bool) -> list[Line]:
    """Three lines: two for the name, and one for the rating."""
    first, *rest = wrap([(str(tally.product), "key mark" if is_chosen else "bold")], width)
    name = [first, joined(rest, (" ", ""))] if rest else [[], first]
    rating = mean_stars(tally.catalogue.mean_rating(tally.product))
    counts = tally.catalogue.histogram(tally.product)
    if counts and width >= WIDTH_FOR_BAR:
        rating.append((f" {sparkline(counts)}", "muted"))
    size = f"{len(tally.reviews):,}" if rating and width < 26 else counted(len(tally.reviews))
    return [*name, joined([rating, [(size, "muted")]], (" ", ""))]


def _point(tally: Tally, number: int, width: int) -> Line:
    """Shares compare better than counts where products differ in size."""
    point = tally.point(number)
    figures = f" {point.reviews:,}" + (
        f" {percent(point.share) if point.share else '':>4}" if width >= WIDTH_FOR_BAR else ""
    )
    words = point.text, "muted" * (point.reviews == 1)
    return spread([(f"{SIGN[point.positive]} ", SIDE[point.positive]), words], [(figures, "muted")], width)
