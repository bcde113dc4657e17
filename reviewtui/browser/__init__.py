"""The browser. Its first screen needs neither Polars nor NumPy: the threads that use them import them."""

import os

# Read when Textual is imported. With the Kitty keyboard protocol on, iTerm2's input methods cannot type.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
