"""The browser as a process: it has the terminal to itself, and ends at once when asked."""

import gc
import os
import sys
from pathlib import Path
from typing import Any

from engine.corpus import CorpusOptions
from engine.threads import SWITCH_INTERVAL


def browse(path: Path, options: CorpusOptions, choices: dict[str, Any]) -> None:
    """Raises what stopped the corpus from loading, once the terminal is restored."""
    # A repaint takes the interpreter's lock many times, and would wait 5 ms for each while files load.
    sys.setswitchinterval(SWITCH_INTERVAL)
    # Repainting leaves cycles, which are best freed a few at a time. A full collection stalls the screen.
    gc.set_threshold(10_000, 10, 1000)

    from reviewtui.browser.app import Browser

    app = Browser(path, options, choices)
    app.run()
    app.session.close()
    if app.session.fatal:
        raise app.session.fatal
    sys.stdout.flush()
    sys.stderr.flush()
    # A compilation or a native call cannot be interrupted, and a normal exit would wait for it.
    os._exit(app.return_code or 0)
