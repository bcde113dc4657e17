"""A line to type in, which keeps keys in order even when they come faster than it takes them."""

import asyncio

from textual import events
from textual.widgets import Input

from reviewtui.browser.lines import harmless


class TextField(Input):
    def __init__(self, value: str = "", hint: str = "", longest: int = 0) -> None:
        super().__init__(harmless(value), hint, compact=True, max_length=longest)

    async def typed(self) -> str:
        """Its value once it has taken every key pressed so far. A key with priority overtakes those."""
        drained = asyncio.Event()
        if self.call_later(drained.set):
            await drained.wait()
        return self.value

    def replace(self, text: str, start: int, end: int) -> None:
        """Pasted text may hold anything."""
        super().replace(harmless(text), start, end)

    async def on_key(self, event: events.Key) -> None:
        """Left to bubble up to the app, Backspace would act after the letters that follow it."""
        for binding in self._bindings.key_to_bindings.get(event.key, ()):
            event.stop()
            await self.run_action(binding.action)
