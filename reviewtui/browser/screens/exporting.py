"""The form that exports."""

import os
import re
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import UsageError
from engine.summary.exports import USUAL_TOP, Format, check_target, format_of, save
from engine.summary.model import COMPARED
from engine.summary.summarise import summary_of
from reviewtui.browser.screens.dialogs import Form, Question
from reviewtui.browser.widgets.choice import Choice
from reviewtui.browser.widgets.text_field import TextField

if TYPE_CHECKING:
    from reviewtui.browser.screens.main import MainScreen

FORMATS: dict[Format, str] = {"md": "Markdown", "json": "JSON", "csv": "CSV"}


@dataclass(frozen=True)
class Scope:
    label: str
    stem: str
    products: Sequence[str | None]
    comparison: bool = False


async def open_export(main: MainScreen, compared: Sequence[str] = ()) -> None:
    browser, session = main.browser, main.session
    if not (counts := session.counts) or not counts.is_final:
        browser.tell("An export needs the whole analysis. Try again when it is done.", is_fault=True)
        return
    if not (scopes := _scopes(main, compared)):
        browser.tell("There is nothing to export. Esc clears the search or the filter.", is_fault=True)
        return
    index, catalogue, order = counts.index, counts.catalogue, main.pros.order

    def suggest() -> None:
        """A name that the user has typed keeps its stem."""
        stem = os.path.splitext(file.value)[0]  # noqa: PTH122
        stems = [_slug(each.stem) for each in scopes]
        file.value = f"{stems[what.chosen] if stem in ('', *stems) else stem}.{list(FORMATS)[kind.chosen]}"

    file = TextField()
    what = Choice([scope.label for scope in scopes], changed=suggest)
    kind = Choice(list(FORMATS.values()), changed=suggest)
    suggest()

    def write(path: Path, scope: Scope, format: Format) -> None:
        summary = summary_of(index, catalogue, scope.products, USUAL_TOP[format], order, scope.comparison)
        save(summary, format, path)

    def submit() -> Awaitable[None] | None:
        if not file.value.strip():
            raise UsageError("Give the file a name.")
        path = Path(os.path.expanduser(file.value.strip()))  # noqa: PTH111 (Path's raises for "~nobody")
        check_target(path, catalogue.corpus)
        work = partial(write, path, scopes[what.chosen], format_of(path, list(FORMATS)[kind.chosen]))

        def start(agreed: bool | None) -> None:
            if agreed:
                browser.tell("Exporting…")
                session.export(work, lambda _: browser.tell(f"Exported to {path.absolute()}"))

        async def ask() -> None:
            await browser.push_screen(Question("Overwrite?", f"{path} exists already. Replace it?"), start)

        if path.exists():
            return ask()
        start(True)
        return None

    note = f"Filtered to: {catalogue.filter}" if catalogue.filter else ""
    await browser.push_screen(
        Form("Export", [("What", what), ("Format", kind), ("File", file)], submit, note)
    )


def _scopes(main: MainScreen, compared: Sequence[str]) -> list[Scope]:
    products, corpus = main.products, main.session.name.partition(".")[0]
    comparison = Scope("Comparison", f"{corpus} comparison", compared or [*products.marked], comparison=True)
    if compared or not products.length:
        return [comparison] if compared else []
    if (name := products.current) is None:
        scopes = [Scope("All as one", f"{corpus} overall", [None])]
    else:
        scopes = [Scope("This product", name, [name])]
    scopes += [comparison] if len(products.marked) in COMPARED else []
    if products.search and products.length > 1:
        scopes.append(Scope(f"The {products.length:,} found", f"{corpus} {products.search}", products.rows))
    return [*scopes, Scope("Everything", f"{corpus} report", products.catalogue.products(products.order))]


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:50].strip("-") or "report"
