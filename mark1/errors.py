"""The one error that a user is meant to see."""


class InputError(ValueError):
    """A file or setting that cannot be used. The message names the place, the cause and what would be right."""
