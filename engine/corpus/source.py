"""A file on disk, opened within the limits, with every fault in reading it turned into a message."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from engine.corpus import limits
from engine.corpus.decoding import NOT_TEXT, encoding_of
from engine.errors import InputError
from engine.progress import Progress, silent

BLOCK = 8 * 2**20
OURS = "is an export of reviewtui's own"
_USUAL_PACKING = 20


class NoReviews(InputError):
    """A sound file that holds something else. In a folder it is passed over."""

    def __init__(self, name: str, reason: str, advice: str = "") -> None:
        super().__init__(f"{name} {reason}. {advice}".strip())
        self.reason, self.advice = reason, advice


@dataclass
class Source:
    path: Path
    name: str
    """Its path within the corpus, safe to show."""
    progress: Progress = silent

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        return self.name[: len(self.name.lower().removesuffix(".gz").removesuffix(self.suffix))]

    def fault(self, problem: str, line: int | None = None, unit: str = "line") -> InputError:
        return InputError(f"{self.name}{f', {unit} {line:,}' if line else ''}: {problem}")

    @cached_property
    def stamp(self) -> tuple[int, int]:
        """The size and the time of the last change, as first seen."""
        with self._reading():
            status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(str(self.stamp[0]).encode())
        with self._reading(), self.path.open("rb") as file:
            while block := file.read(BLOCK):
                digest.update(block)
                self.progress(0)
        return digest.hexdigest()

    def check_unchanged(self) -> None:
        """Rows read from a file that was being written must not be stored under its digest."""
        if Source(self.path, self.name).stamp != self.stamp:
            raise self.fault("it changed while it was being read. Try again once it is saved.")

    def check_unpacked(self, size: int) -> None:
        if size > (limit := limits.unpacked_bytes(self.stamp[0])):
            raise self.fault(
                f"it unpacks to more than {limit // 10**6:,} MB, the limit for a file of its size."
            )

    def head(self, size: int) -> bytes:
        with self._open() as (file, _):
            return file.read(size)

    @cached_property
    def encoding(self) -> str:
        try:
            return encoding_of(self.head(BLOCK))
        except UnicodeError:
            raise self.fault(f"it is {NOT_TEXT}, nor a workbook or a Parquet file.") from None

    def blocks(self, size: int | None = None) -> Iterator[str]:
        """The text in stretches of about `size` characters, with every line ending as `\\n`."""
        line, total = 1, 0
        with self._open() as (file, share):
            text = io.TextIOWrapper(file, self.encoding, "surrogateescape")
            try:
                while block := text.read(size or BLOCK):
                    # Ending on a whole line lets a block be parsed by itself.
                    block += text.readline(limits.LINE_CHARACTERS)
                    self.check_unpacked(total := total + len(block))
                    if total > _USUAL_PACKING * share.tell():
                        self.check_unpacked(self._unpacked_size)
                    self.progress(share.tell() / max(1, self.stamp[0]))
                    block.encode()
                    yield block
                    line += block.count("\n")
            except UnicodeError as error:
                # UTF-16 fails as it is decoded, which does not tell where.
                at = (
                    line + block.count("\n", 0, error.start)
                    if isinstance(error, UnicodeEncodeError)
                    else None
                )
                raise self.fault(f"it is cut short, damaged or not text ({self.encoding}).", at) from None

    def line_blocks(self) -> Iterator[tuple[int, str]]:
        """Blocks of whole lines, each with the number of its first."""
        line = 1
        for block in self.blocks():
            if len(block) - block.rfind("\n") > limits.LINE_CHARACTERS:
                problem = f"the line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
                raise self.fault(problem, line + block.count("\n"))
            yield line, block
            line += block.count("\n")

    @cached_property
    def _unpacked_size(self) -> int:
        """Counted only as far as the limit. Unpacking alone is far quicker than parsing up to it."""
        total = 0
        with self._open() as (file, _):
            while total <= limits.unpacked_bytes(self.stamp[0]) and (block := file.read(BLOCK)):
                total += len(block)
        return total

    @contextmanager
    def _open(self) -> Iterator[tuple[BinaryIO | gzip.GzipFile, BinaryIO]]:
        """The content, and the file under it, whose position is the progress."""
        with self._reading(), self.path.open("rb") as raw:
            yield gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw, raw

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except EOFError, zlib.error, gzip.BadGzipFile:
            raise self.fault("the gzip data is cut short or damaged. Download or pack it again.") from None
        except OSError as error:
            raise self.fault(f"it cannot be read ({error.strerror}).") from None
