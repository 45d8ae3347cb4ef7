"""The error that a person can mend."""


class UserError(Exception):
    """Bad input or a missing part. The message names the cause; the command line prints it and exits 2."""
