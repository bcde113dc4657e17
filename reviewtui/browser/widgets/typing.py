"""Reading a text field when keys come faster than it takes them."""

import asyncio

from textual.screen import Screen
from textual.widgets import Input


async def typed(field: Input) -> str:
    """Its value once it has taken every key pressed so far. A key with priority overtakes those."""
    screen: Screen[object] = field.screen
    for pump in screen, field:
        drained = asyncio.Event()
        if pump.call_later(drained.set):
            await drained.wait()
    return field.value
