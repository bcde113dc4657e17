"""Reading and writing `features.toml`. Each call raises `InputError` if the file cannot be used."""

import errno
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from engine.corpus.decoding import decode
from engine.errors import InputError, UsageError
from engine.features.edits.model import ACTIONS, SIDES, Edit, Edits, check_name
from engine.saving import write_whole

FILE = "features.toml"
VERSION = 1
_NEW_FILE = f"# Corrections to the features, points and products. They apply in order.\nversion = {VERSION}\n"


def load_edits(folder: Path) -> Edits:
    return _Source(folder / FILE).edits()


def add_edit(folder: Path, edit: Edit) -> Edits:
    """Save one more edit, and return them all."""
    import tomlkit

    source = _Source(folder / FILE)
    source.edits()
    action = ACTIONS[edit.action]
    keys = [*action.required, *(key for key in action.optional if getattr(edit, key))]
    table = {edit.action: edit.subject} | {key: getattr(edit, key) for key in keys}
    return source.save(f"{(source.text or _NEW_FILE).rstrip()}\n\n{tomlkit.dumps({'edit': [table]})}")


def undo_edit(folder: Path) -> Edits:
    """Take the last edit out of the file, if it has any, and return those left. Comments stay."""
    import tomlkit
    from tomlkit.items import Whitespace

    source = _Source(folder / FILE)
    if not source.edits():
        return ()
    document: Any = tomlkit.parse(source.text)
    last = document["edit"].pop()
    if not document["edit"]:
        del document["edit"]
    items = [last, *(item for _, item in last.value.body if not isinstance(item, Whitespace))]
    comments = "".join(f"\n{item.trivia.comment}" for item in items if item.trivia.comment)
    return source.save(f"{tomlkit.dumps(document).rstrip()}{comments}\n")


class _Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            written = decode(path.read_bytes())
        except FileNotFoundError:
            written = ""
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from error
        except UnicodeError as error:
            raise InputError(f"{path} is not text. Save it as UTF-8.") from error
        self.newline = "\r\n" if "\r\n" in written else "\n"
        self.text = written.replace("\r\n", "\n")

    def edits(self) -> Edits:
        try:
            document = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            place = str(error).replace("end of document", f"line {self.text.rstrip().count(chr(10)) + 1}")
            raise InputError(f"{self.path} is not valid TOML: {place}.") from error
        self.lines = self.text.split("\n")
        version = document.pop("version", VERSION)
        if type(version) is not int or version < 1:
            self._refuse("version", 0, f"the version must be a whole number, such as {VERSION}")
        if version > VERSION:
            self._refuse(
                "version", 0, f"version {version} is for a newer reviewtui. Upgrade to use this file"
            )
        tables = document.pop("edit", [])
        starts = [
            n for n, line in enumerate(self.lines, 1) if re.match(r"""\s*\[\[[\s"']*edit[\s"']*]]""", line)
        ]
        if document or not isinstance(tables, list) or len(tables) != len(starts):
            key = next(iter(document), "edit")
            self._refuse(key, 0, f"{key!r} cannot stand here. Start each edit with a line [[edit]]")
        return tuple(map(self._edit, tables, starts, strict=True))

    def save(self, text: str) -> Edits:
        self.text = text
        edits = self.edits()
        try:
            write_whole(self.path, text, self.newline)
        except OSError as error:
            is_locked = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
            cause = (
                "it or its folder is read-only. Edit a copy of the corpus" if is_locked else error.strerror
            )
            raise InputError(f"The edit was not saved to {self.path}: {cause}.") from error
        return edits

    def _edit(self, table: dict[str, Any], start: int) -> Edit:
        name = next((key for key in table if key in ACTIONS), None)
        if name is None:
            first = next(iter(table), "")
            self._refuse(first, start, f"an edit needs one of {', '.join(ACTIONS)}{_hint(first, [*ACTIONS])}")
        action = ACTIONS[name]
        allowed = [name, *action.required, *action.optional]
        for key, value in table.items():
            if key in ACTIONS and key != name:
                self._refuse(key, start, f"{key} needs an [[edit]] of its own")
            if key not in allowed:
                self._refuse(key, start, f"{name} does not take {key!r}{_hint(key, allowed)}")
            if fault := _fault(key, value):
                self._refuse(key, start, fault)
        for key in action.required:
            if key not in table:
                self._refuse(name, start, f"{name} needs a line that starts with {key} =")
        given = {key: value for key, value in table.items() if key != name}
        given["words"] = tuple(given.get("words", ()))
        return Edit(name, table[name], **given, line=self._line(name, start))

    def _line(self, key: str, after: int) -> int:
        opens = re.compile(rf"""[\s\["']*{re.escape(key)}["'\s]*[=.\]]""")
        return next(
            (n + 1 for n in range(after, len(self.lines)) if opens.match(self.lines[n])), max(after, 1)
        )

    def _refuse(self, key: str, after: int, fault: str) -> NoReturn:
        raise InputError(
            f"{self.path}, line {self._line(key, after)}: {fault.rstrip('.')}{'.' * (fault[-1] != '?')}"
        )


def _fault(key: str, value: object) -> str | None:
    if key == "words":
        is_words = isinstance(value, list) and value and all(isinstance(w, str) and w.strip() for w in value)
        return None if is_words else 'words must be a list, such as ["jug", "pitcher"]'
    if not isinstance(value, str):
        return f"{key} must be text in quotation marks"
    if key.endswith("side") and value not in SIDES.values():
        return f'{key} must be "pro" or "con"'
    if key == "to":
        try:
            check_name(value)
        except UsageError as error:
            return str(error)
    return None


def _hint(word: str, choices: list[str]) -> str:
    return "".join(f". Did you mean {match}?" for match in get_close_matches(word, choices, 1))
