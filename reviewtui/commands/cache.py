"""`reviewtui cache`."""

from typing import Annotated

import typer


def command(
    clear: Annotated[bool, typer.Option("--clear", help="Delete all cached results.")] = False,
) -> None:
    """Show where results are cached and how much room they take, or clear them."""
    from engine import cache

    if clear:
        cache.clear()
    print(f"{cache.folder()}: {cache.size() / 2**20:,.0f} MB of at most {cache.SIZE_CAP / 2**20:,.0f} MB")
