"""Work spread over the cores, and the process-wide settings under which threads share them well."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from threading import Thread

from threadpoolctl import ThreadpoolController

from engine.progress import Progress

SWITCH_INTERVAL = 0.0005
"""A thread in NumPy asks for the interpreter's lock after every call, and by default would wait 5 ms each
time that another is in plain Python."""
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""The stages make many small objects and no cycles, and each full collection stops every thread."""


@contextmanager
def sharing_cores() -> Iterator[None]:
    """Our matrices are small, so a thread a batch is faster than BLAS's own threads."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 10, 1000)
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def on_every_core[Part, Result](
    work: Callable[[Part], Result], parts: Sequence[Part], progress: Progress
) -> Iterator[Result]:
    """The results in order. If `progress` raises, the parts not yet begun are dropped."""
    pool = ThreadPoolExecutor(os.process_cpu_count(), "analysis")
    try:
        with sharing_cores():
            for done, result in enumerate(pool.map(work, parts), 1):
                yield result
                progress(done / len(parts))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def meanwhile[Result](work: Callable[[], Result]) -> Callable[[Progress], Result]:
    """Start work that cannot be interrupted, in a thread that need not end before the process does.

    Returns the way to wait for it, which gives `progress` its chances to raise.
    """
    outcome = Future[Result]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    def result(progress: Progress) -> Result:
        while not wait([outcome], 0.1).done:
            progress(0)
        return outcome.result()

    Thread(target=run, name="meanwhile", daemon=True).start()
    return result


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
