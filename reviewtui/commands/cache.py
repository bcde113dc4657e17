"""`reviewtui cache`."""

from typing import Annotated

import typer


def command(
    clear: Annotated[bool, typer.Option("--clear", help="Delete all cached results.")] = False,
) -> None:
    """Show the cache of results, or clear it."""
    from engine import cache

    if clear:
        cache.clear()
    print(f"{cache.folder()}: {cache.size() / 2**20:,.0f} MB of at most {cache.SIZE_CAP / 2**20:,.0f} MB")
