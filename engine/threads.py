"""Process-wide settings under which the stages' threads share the cores well."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

SWITCH_INTERVAL = 0.0005
"""A thread in NumPy asks for the interpreter's lock after every call, and by default would wait 5 ms each
time that another is in plain Python."""
OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""The stages make many small objects and no cycles, and each full collection stops every thread."""


@contextmanager
def sharing_cores() -> Iterator[None]:
    """Our matrices are small, so a thread a batch is faster than BLAS's own threads."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 100, 100)
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
