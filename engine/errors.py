"""What a user can get wrong. A message names the file, the fault and the remedy."""


class ReviewError(Exception):
    """The base of every error that is shown as a sentence, with no traceback."""


class InputError(ReviewError):
    """A file is missing, unreadable, ambiguous or past a limit."""


class UsageError(ReviewError):
    """An option or setting has a value that makes no sense."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
