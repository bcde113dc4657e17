"""The app: it wires a session to the screens, and owns what they all share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.signal import Signal
from textual.widget import Widget

from engine.corpus import CorpusOptions
from engine.errors import ReviewError
from reviewtui.browser.appearance import Appearance, wants_no_colour
from reviewtui.browser.keys import key, own_keys, shown
from reviewtui.browser.lines import harmless
from reviewtui.browser.preferences import Preferences, load_preferences
from reviewtui.browser.screens.main import MainScreen
from reviewtui.browser.session import Session
from reviewtui.browser.themes import Palette


class Errand(Message):
    """A call from another thread."""

    def __init__(self, call: Callable[[], object]) -> None:
        super().__init__()
        self.call = call


class Browser(App[None]):
    TITLE = "reviewtui"
    CSS_PATH = "styles.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+c", "quit_now", "Quit from anywhere"),
    ]

    def __init__(
        self, path: Path, options: CorpusOptions | None = None, choices: dict[str, Any] | None = None
    ) -> None:
        super().__init__(ansi_color=wants_no_colour() or None)
        self.session = Session(self, path, options or CorpusOptions(), choices or {})
        self.progressed: Signal[None] = Signal(self, "progressed")
        self.recounted: Signal[None] = Signal(self, "recounted")
        self.appearance = Appearance(self)
        self.preferences = Preferences()
        with self.telling_faults():
            self.preferences = load_preferences()
        self.appearance.start(self.preferences.theme)

    @property
    def palette(self) -> Palette:
        return self.appearance.palette

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self)
        return self.main

    def on_mount(self) -> None:
        self.set_keymap(self.preferences.keys)
        self.set_interval(1, self.appearance.reload_if_edited)
        # The loading thread's imports would hold up the first screen.
        self.call_after_refresh(self.session.start)

    def on_unmount(self) -> None:
        self.session.close()

    def soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The event loop has closed.
            self.post_message(Errand(call))

    def on_errand(self, errand: Errand) -> None:
        if self.screen_stack and not self._exit:
            errand.call()

    def show_progress(self) -> None:
        self.progressed.publish(None)

    def show_counts(self) -> None:
        self.recounted.publish(None)

    def tell(self, message: str, *, is_fault: bool = False) -> None:
        if is_fault:
            self.notify(harmless(message), severity="warning", timeout=10, markup=False)
        else:
            self.clear_notifications()
            self.notify(harmless(message), timeout=3, markup=False)

    @contextmanager
    def telling_faults(self) -> Iterator[None]:
        try:
            yield
        except ReviewError as error:
            self.tell(str(error), is_fault=True)

    def copy(self, text: str, what: str) -> None:
        """Through the terminal, which works over SSH, and directly, for terminals that will not."""
        self.copy_to_clipboard(text)
        if not self.is_headless:
            Thread(target=_copy_natively, args=[text], daemon=True).start()
        self.tell(f"Copied {what}.")

    def keys_of(self, binding: Binding) -> str:
        return " ".join(map(shown, self.preferences.keys.get(binding.id or "", binding.key).split(",")))

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        async def run(node: Widget, action: str) -> None:
            if node is not screen:
                screen.set_focus(node)
            await self.run_action(action, node)

        commands = {}
        # Where two panes have the same action, it is for the one in use.
        for node in [*sorted(screen.focus_chain, key=lambda node: node is screen.focused), screen]:
            for binding in own_keys(node):
                if binding.id == "command_palette":
                    continue
                keys = self.keys_of(binding)
                commands[binding.tooltip] = SystemCommand(
                    binding.tooltip, keys, partial(run, node, binding.action)
                )
        yield from commands.values()

    def action_quit_now(self) -> None:
        self.exit()

    async def action_help(self) -> None:
        from reviewtui.browser.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self, self.screen))


def _copy_natively(text: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)
