"""What the package raises, and how it words a fault of a user's code."""

import traceback


class DooqError(Exception):
    """The dooq program, a run or a setting is at fault. `status` suits the process's exit."""

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status


def describe(error: BaseException) -> str:
    """The cause first, since a run shows only the start of a long text, and then the traceback."""
    if isinstance(error, DooqError):
        return str(error)
    text = f"{type(error).__name__}: {error}\n{''.join(traceback.format_exception(error))}"
    return text.rstrip().encode(errors="backslashreplace").decode()
