"""The products."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.geometry import Size

from engine.summary.filters import has_words
from engine.summary.model import ALL_PRODUCTS, COMPARED
from engine.summary.wording import sparkline
from reviewtui.browser.charts import mean_stars, short
from reviewtui.browser.keys import key
from reviewtui.browser.lines import Line, fit, spread
from reviewtui.browser.panes.pane import Pane, next_of

if TYPE_CHECKING:
    from engine.summary.catalogue import Catalogue, ProductOrder
    from reviewtui.browser.screens.main import MainScreen

WIDTH_FOR_HISTOGRAM = 42


class ProductsPane(Pane[str | None]):
    """A row is a product's name, or None for all of them."""

    NOUN = "products"
    LEAST_HEIGHT = 3
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "mark", "Mark this product for comparison", "mark"),
        key("s", "sort", "Sort the products by reviews, rating or name", "sort"),
        key("m", "merge", "Merge this product into another that it is a variant of", "merge"),
    ]
    catalogue: Catalogue

    def __init__(self, main: MainScreen) -> None:
        super().__init__(main, "products")
        self.order: ProductOrder = "most reviewed"
        self.marked: list[str] = []
        self.wanted: list[str | None] = []
        """The product to stay on, and those to fall back to. It outlasts a filter that hides it."""
        self._height = self.LEAST_HEIGHT
        self.show([], empty="Loading…")

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height

    def load(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        if self._height != (height := max(len(catalogue.names) + 1, self.LEAST_HEIGHT)):
            self._height = height
            self.refresh(layout=True)
        self.marked = [name for name in self.marked if name in catalogue]
        names = catalogue.products(self.order)
        if self.search:
            names = [name for name in names if has_words(name, self.search)]
        has_all = bool(names) and len(catalogue.names) > 1 and not self.search
        rows: list[str | None] = [None, *names] if has_all else [*names]
        cursor = next((rows.index(name) for name in self.wanted if name in rows), int(has_all))
        self.show(
            rows,
            cursor,
            self.nothing_found() if self.search else "No review passes the filter. Esc clears it.",
        )
        if rows and not self.wanted:
            self.wanted = [self.current]
        marked = f"{len(self.marked)} marked" if self.marked else ""
        self.entitle(
            self.heading("Products", f"{len(names):,}"),
            marked or self.order * (self.order != "most reviewed"),
        )

    def select(self, product: str | None) -> None:
        self.wanted = [product]
        if product not in self.rows:
            self.search = ""

    def moved(self) -> None:
        self.wanted = [self.current]
        super().moved()

    def draw(self, row: str | None, width: int) -> Line:
        catalogue = self.catalogue
        figures: Line = []
        if catalogue.has_ratings:
            if width >= WIDTH_FOR_HISTOGRAM:
                counts = catalogue.histogram(row)
                figures.append((f" {sparkline(counts) if counts and sum(counts) >= 5 else '':5}", "muted"))
            figures += fit(mean_stars(catalogue.mean_rating(row)), 5, "right")
        figures.append((f" {short(len(catalogue.reviews(row))):>4}", "muted"))
        if row in self.marked:
            return spread([("✓ ", "key"), (str(row), "accent")], figures, width)
        return spread([(ALL_PRODUCTS, "bold") if row is None else (row, "")], figures, width)

    def action_mark(self) -> None:
        if (product := self.current) is None:
            return
        if product in self.marked:
            self.marked.remove(product)
        elif len(self.marked) < COMPARED[-1]:
            self.marked.append(product)
        else:
            self.browser.tell("Four products are marked already. Space unmarks one, and c compares them.")
        self.main.reload()

    def action_sort(self) -> None:
        if self.length:
            rated: list[ProductOrder] = ["best rated", "worst rated"] if self.catalogue.has_ratings else []
            self.order = next_of(["most reviewed", *rated, "by name"], self.order)
            self.wanted = []
            self.main.reload()

    async def action_merge(self) -> None:
        await self.main.corrections.merge_product()
