class BuildError(Exception):
    """The site could not be built. The message says why, for people."""


class InputError(ValueError):
    """A command was given something that it cannot use. The message is one line."""
