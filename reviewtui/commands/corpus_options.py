"""The options that say how to read a corpus, shared by every command that opens one."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer

from engine.corpus.options import ROLES, CorpusOptions

_HOLDS = {
    "text": "the review's text",
    "entity": "the product's name",
    "title": "the review's title",
    "rating": "the rating",
    "date": "the date",
    "pros": "the reviewer's own pros",
    "cons": "the reviewer's own cons",
    "id": "the review's id",
}


def _option(name: str, kind: Any, help: str, *flags: str, **extra: Any) -> inspect.Parameter:
    option = typer.Option(*flags, help=help, rich_help_panel="Reading the files", **extra)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )


_OPTIONS = [
    _option(
        "only", list[str], "Keep only products whose name has these words. Can be repeated.", metavar="WORDS"
    ),
    *(
        _option(f"{role}_column", str, f"The column with {_HOLDS[role]}, or 'none'.", metavar="NAME")
        for role in ROLES
    ),
    _option("date_order", Literal["dmy", "mdy"], "Whether 01/02/2024 begins with the day or the month."),
    _option("rating_scale", int, "The best rating, such as 5, 10 or 100.", min=2, max=1000, metavar="BEST"),
]


def with_corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer these options in place of the command's parameter `options: CorpusOptions`."""

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        columns = {role: name for role in ROLES if (name := given.pop(f"{role}_column"))}
        order, scale, only = given.pop("date_order"), given.pop("rating_scale"), given.pop("only")
        command(**given, options=CorpusOptions(columns, order, scale, tuple(only or ())))

    signature = inspect.signature(command, eval_str=True)
    parameters = [*(p for p in signature.parameters.values() if p.name != "options"), *_OPTIONS]
    wrapper.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
