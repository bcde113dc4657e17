"""One declaration of a key feeds the footer, the help and the command palette."""

from textual.binding import Binding
from textual.dom import DOMNode

_SHOWN = {
    "slash": "/",
    "question_mark": "?",
    "minus": "-",
    "plus": "+",
    "equals_sign": "=",
    "colon": ":",
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


def key(keys: str, action: str, meaning: str, footer: str = "") -> Binding:
    """With priority, each key is done with before the next is read, so typing ahead is safe."""
    name = action.rpartition(".")[2]
    return Binding(keys, action, footer, show=bool(footer), priority=True, tooltip=meaning, id=name)


def shown(name: str) -> str:
    return _SHOWN.get(name, name)


def own_keys(node: DOMNode) -> list[Binding]:
    """Those that the node's class declares, but not those that it inherits."""
    return [binding for binding in node.BINDINGS if isinstance(binding, Binding) and binding.tooltip]


EVERYWHERE = [
    key("colon,ctrl+p", "app.command_palette", "Find any action by name", "commands"),
    key("question_mark,f1", "app.help", "Show the keys and what the marks mean", "help"),
    key("q", "app.quit", "Quit", "quit"),
]
