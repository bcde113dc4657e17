"""What every format is first turned into, and from there into a sheet."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.corpus.sheets.model import Sheet, Spec
from engine.corpus.sheets.wording import known, pattern, plain, tidy_name, tidy_value

LONGEST_NAME = 60
DEEPEST = 12


class Unreadable(ValueError):
    """Its message ends a sentence that starts with a file's name."""


class Entry(NamedTuple):
    name: str
    value: str = ""
    below: tuple[Entry, ...] = ()


class Line(NamedTuple):
    """An entry in a format where nesting shows only as a greater depth."""

    depth: tuple[int, ...]
    entry: Entry


def nest(lines: Iterable[Line]) -> tuple[Entry, ...]:
    open_lines: list[tuple[Line, list[Entry]]] = [(Line((), Entry("")), [])]

    def close(depth: tuple[int, ...]) -> None:
        while len(open_lines) > 1 and (open_lines[-1][0].depth >= depth or len(open_lines) > DEEPEST):
            (_, entry), below = open_lines.pop()
            open_lines[-1][1].append(entry._replace(below=entry.below + tuple(below)))

    for line in lines:
        close(line.depth)
        open_lines.append((line, []))
    close(())
    return tuple(open_lines[0][1])


def make_sheet(name: str, entries: Iterable[Entry], title: str = "") -> Sheet:
    labels = [tidy_name(title)]
    specs = list(_specs(entries, (), labels))
    named = {plain(spec.path[-1]): spec.value for spec in reversed(specs) if len(spec.path) <= 2}
    brand = next((named[key] for key in sorted(known("brands") & named.keys())), "")
    for key in sorted(known("models") & named.keys()):
        labels += [named[key], f"{brand} {named[key]}".strip()]
    specs = _unwrapped(specs, labels)
    return Sheet(name, tuple(dict.fromkeys(specs)), tuple(dict.fromkeys(filter(None, labels))))


def _specs(entries: Iterable[Entry], above: tuple[str, ...], labels: list[str]) -> Iterator[Spec]:
    for written, value, below in _continued(entries):
        name = tidy_name(written)
        key = plain(name)
        is_worded = any(map(str.isalpha, name))
        # Under a heading such as "Processor", a bare "Name" or "ID" is the processor's.
        if key in known("labels") and not below and (not above or key not in ("name", "id")):
            labels.append(tidy_value(value))
        elif below and (key in known("wrappers") or not is_worded):
            yield from _specs(below, above, labels)
        elif is_worded and _is_feature(key, value, bool(below)):
            if value or not below:
                yield Spec((*above, name), tidy_value(value))
            yield from _specs(below, (*above, name), labels)


def _is_feature(key: str, value: str, is_heading: bool) -> bool:
    unwanted = pattern("not_headings" if is_heading else "not_features")
    return (
        len(key) <= LONGEST_NAME and not unwanted.fullmatch(key) and not value.startswith(("http:", "https:"))
    )


def _continued(entries: Iterable[Entry]) -> list[Entry]:
    """A row with a blank name carries on the value above it."""
    rows: list[tuple[Entry, list[str]]] = []
    for entry in entries:
        if entry.name.strip() or entry.below or not rows:
            rows.append((entry, []))
        rows[-1][1].append(entry.value)
    return [entry._replace(value="\n".join(values).strip()) for entry, values in rows]


def _unwrapped(specs: list[Spec], labels: list[str]) -> list[Spec]:
    """A heading over several groups and nothing beside them is the sheet's title."""
    while (
        len({spec.path[0] for spec in specs}) == 1 and len({s.path[1] for s in specs if len(s.path) > 2}) > 1
    ):
        labels.append(specs[0].path[0])
        specs = [Spec(spec.path[1:], spec.value) for spec in specs if len(spec.path) > 1]
    return specs
