"""Bytes to text."""

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
NOT_TEXT = "not text in UTF-8, UTF-16, GB18030 or Windows-1252"


def encoding_of(data: bytes) -> str:
    """Raises `UnicodeError` for binary data."""
    import chardet

    # Control characters are cleaned out later: only zero bytes make a file binary.
    sample = data.translate(None, bytes([*range(1, 9), *range(14, 32)]))
    found = chardet.detect(
        sample, max_bytes=len(data) + 1, include_encodings=(*_ENCODINGS, "ascii"), compat_names=False
    )["encoding"]
    if found is None:
        raise UnicodeError(NOT_TEXT)
    return "utf-8" if found == "ascii" else found


def decode(data: bytes) -> str:
    """Raises `UnicodeError` if the bytes are not text."""
    return data.decode(encoding_of(data))
