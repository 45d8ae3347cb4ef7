"""The error that a fault in the box raises."""


class HardwareError(Exception):
    """A part cannot be used. The message says what is wrong, and `mend` what to do about it."""

    def __init__(self, message: str, mend: str) -> None:
        super().__init__(message)
        self.mend = mend
