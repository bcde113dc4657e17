"""Bytes to text."""

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]


def decode(data: bytes) -> str:
    """Raises `UnicodeError` if the bytes are not text in one of `ENCODINGS`."""
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if match is None:
        raise UnicodeError("not UTF-8, UTF-16, GB18030 or Windows-1252")
    return str(match)
