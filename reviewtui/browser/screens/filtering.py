"""The form that sets the filter. It offers only what the corpus has."""

from engine.summary.catalogue import Catalogue
from engine.summary.filters import LONGEST_SEARCH, Filter, format_stars, parse_day, parse_stars
from reviewtui.browser.screens.dialogs import Field, Form
from reviewtui.browser.session import Session
from reviewtui.browser.widgets.choice import Choice
from reviewtui.browser.widgets.text_field import TextField

ANY = "any"


def filter_form(session: Session, catalogue: Catalogue) -> Form:
    now = session.filter
    words = TextField(now.text, 'words, or "a phrase"', LONGEST_SEARCH)
    stars = TextField(format_stars(now.stars), "4, 1-2 or 1,5")
    since, until = (
        TextField(str(day or ""), "2024, 2024-03 or 2024-03-15") for day in (now.since, now.until)
    )
    facets = {}
    for facet, values in session.facets.items():
        labels = [ANY, *values]
        facets[facet] = Choice(labels, labels.index(now.facets[facet][0], 1) if facet in now.facets else 0)

    def submit() -> None:
        chosen = {facet: (choice.labels[choice.chosen],) for facet, choice in facets.items() if choice.chosen}
        days = parse_day(since.value), parse_day(until.value, last=True)
        session.set_filter(Filter(words.value.strip(), parse_stars(stars.value), *days, chosen))

    fields: list[tuple[str, Field]] = [("Text", words)]
    fields += [("Stars", stars)] if catalogue.has_ratings else []
    fields += [("From", since), ("To", until)] if catalogue.has_dates else []
    return Form("Count only these reviews", [*fields, *facets.items()], submit)
