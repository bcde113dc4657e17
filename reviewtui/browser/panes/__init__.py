"""The panes of the main screen. Each filters the next."""
