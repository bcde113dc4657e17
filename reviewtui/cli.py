"""The `reviewtui` command."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from engine.errors import ReviewError, UsageError
from engine.version import __version__

BAD_INPUT, BAD_USAGE = 1, 2
_MODULES = {
    "open": "browse",
    "export": "export",
    "check": "check",
    "tree": "tree",
    "topics": "topics",
    "segments": "segments",
    "mentions": "mentions",
    "eval": "evaluate",
    "cache": "cache",
}

# Rich's help would double the time that `--help` takes, and its tracebacks would show users' text.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _name, _module in _MODULES.items():
    app.command(_name)(import_module(f"reviewtui.commands.{_module}").command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"reviewtui {__version__}")
        raise typer.Exit


@app.callback()
def _overview(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """What reviewers like and dislike about each product, feature by feature.

    Try: reviewtui open coffee
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="reviewtui")
    except ReviewError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_USAGE if isinstance(error, UsageError) else BAD_INPUT)
    except OSError as error:
        # Most often a full disk. What is left of the output is dropped, or exiting would try it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print(f"{error.filename or 'Writing failed'}: {error.strerror or error}.", file=sys.stderr)
        sys.exit(BAD_INPUT)
