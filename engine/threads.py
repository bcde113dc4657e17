"""Process-wide settings under which the stages' threads share the cores well."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

SWITCH_INTERVAL = 0.0001
"""A thread in NumPy asks for the interpreter's lock after every call, and by default would wait 5 ms each
time that another is in plain Python."""


@contextmanager
def sharing_cores() -> Iterator[None]:
    """Our matrices are small, so a thread a batch is faster than BLAS's own threads."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield
    finally:
        sys.setswitchinterval(interval)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
