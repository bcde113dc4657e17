"""Writing a user's file so that a kill or a full disk leaves the old one as it was."""

import errno
import os
import shutil
from pathlib import Path


def write_whole(path: Path, text: str, newline: str = "\n") -> None:
    """Keeps the file's permissions and any link to it. Raises `OSError`."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        path.write_text(text, encoding="utf-8", newline=newline)
        return
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}")
    file = draft.open("w", encoding="utf-8", newline=newline)
    try:
        with file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
