"""Typer has no groups of options that commands can share, so these rewrite a command's signature."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

Command = Callable[..., None]


def option(name: str, kind: Any, help: str, **extra: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None, typer.Option(help=help, **extra)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def option_group(
    parameter: str, options: Sequence[inspect.Parameter], gather: Callable[..., object]
) -> Callable[[Command], Command]:
    """Show Typer `options` in place of `parameter`, which gets what `gather` makes of them."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**given: Any) -> None:
            gathered = gather(**{own.name: given.pop(own.name) for own in options})
            command(**given, **{parameter: gathered})

        signature = inspect.signature(command, eval_str=True)
        shown = [*(other for other in signature.parameters.values() if other.name != parameter), *options]
        wrapper.__signature__ = signature.replace(parameters=shown)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {each.name: each.annotation for each in shown}
        return wrapper

    return decorate
