"""Results on disk, keyed by content. The cache is only ever a short cut: any fault in it is a miss."""

import hashlib
import os
import shutil
import time
import uuid
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import polars as pl
from platformdirs import user_cache_path

from engine.version import __version__

SIZE_CAP = 4 * 2**30
_LONGEST_WRITE = 3600
"""In seconds."""
Tables = Mapping[str, pl.DataFrame]


def folder() -> Path:
    # A folder of its own, so that clearing it is safe wherever REVIEWTUI_CACHE points.
    return Path(os.environ.get("REVIEWTUI_CACHE") or user_cache_path("reviewtui")) / "reviewtui-results"


def key(*parts: object) -> str:
    """A name for a result, from everything that it depends on. Each part needs a faithful `repr`."""
    return hashlib.sha256(repr((_engine_stamp(), parts)).encode()).hexdigest()[:40]


def load(name: str) -> Tables | None:
    path = folder() / f"{name}.zip"
    try:
        # Zip checks each member's CRC as it is read, which is what finds a damaged entry.
        with zipfile.ZipFile(path) as archive:
            tables = {member: pl.read_ipc(archive.read(member)) for member in archive.namelist()}
            if archive.comment != _seal(name, tables):
                return None
    except Exception:  # Damage to a header can raise the error of any decompressor.
        return None
    with suppress(OSError):
        os.utime(path)
    return tables


def store(name: str, tables: Tables) -> None:
    """Write an entry whole or not at all. A full or read-only disk only costs time later."""
    with suppress(OSError, pl.exceptions.ComputeError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = folder() / f"{uuid.uuid4().hex}.draft"
        try:
            with zipfile.ZipFile(draft, "w") as archive:
                archive.comment = _seal(name, tables)
                for member, table in tables.items():
                    with archive.open(member, "w", force_zip64=True) as file:
                        table.write_ipc(file)
            draft.replace(folder() / f"{name}.zip")
        finally:
            draft.unlink(missing_ok=True)


def trim() -> None:
    """Drop the drafts of killed processes, and the entries used longest ago until the rest fit the cap."""
    total = 0
    for path, status in sorted(_entries(), key=lambda entry: -entry[1].st_mtime):
        is_abandoned = path.suffix == ".draft" and time.time() - status.st_mtime > _LONGEST_WRITE
        total += 0 if is_abandoned else status.st_size
        if is_abandoned or total > SIZE_CAP:
            with suppress(OSError):
                path.unlink()


def size() -> int:
    return sum(status.st_size for _, status in _entries())


def clear() -> None:
    shutil.rmtree(folder(), ignore_errors=True)


def _seal(name: str, tables: Tables) -> bytes:
    return " ".join([name, *tables]).encode()


def _entries() -> list[tuple[Path, os.stat_result]]:
    """Another process may rename or delete a file between the listing and the look at it."""
    entries = []
    for path in folder().glob("*"):
        with suppress(OSError):
            entries.append((path, path.stat()))
    return entries


@cache
def _engine_stamp() -> object:
    """An install from git changes code and weights without changing the version."""
    files = sorted(path for path in Path(__file__).parent.rglob("*.*") if "__pycache__" not in path.parts)
    return __version__, [(path.name, (status := path.stat()).st_size, status.st_mtime_ns) for path in files]
