"""The browser. Its first screen needs neither Polars nor NumPy: the threads that use them import them."""

import os

# Read when Textual is imported. With the Kitty keyboard protocol on, iTerm2's input methods cannot type.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# A change of pane is drawn in two frames, and at Textual's 60 a second the wait for the next is most of it.
os.environ.setdefault("TEXTUAL_FPS", "240")
