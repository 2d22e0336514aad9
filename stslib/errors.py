"""The one exception that users are meant to read."""


class StsError(Exception):
    """A problem that the user can mend. The message is one line: the cause, then the remedy."""
