"""Makes screenshot.svg from the coffee sample: `python docs/screenshot.py`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from reviewtui.browser.app import Browser
from reviewtui.bundled import bundled

SIZE = 160, 44
KEYS = "tab", "tab", "tab"
"""To the first product's top con."""


async def screenshot() -> str:
    app = Browser(bundled("corpora") / "coffee")
    async with app.run_test(size=SIZE) as pilot:
        while not app.session.is_settled:
            await pilot.pause(0.1)
        await pilot.press(*KEYS)
        await pilot.pause()
        svg = app.export_screenshot(title="reviewtui open coffee", simplify=True)
    # The picture fetches no font, and keeps its leading spaces in every viewer.
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace(
        "<svg ", '<svg xml:space="preserve" ', 1
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as no_settings:
        os.environ["REVIEWTUI_CONFIG"] = no_settings
        os.environ.pop("NO_COLOR", None)
        Path(__file__).with_suffix(".svg").write_text(asyncio.run(screenshot()), encoding="utf-8")
