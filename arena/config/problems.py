"""Collects all that is wrong with a tournament file, so that one run reports it together."""

from pathlib import Path

from arena.errors import SettingError
from arena.text import counted, printable

MAX_SHOWN = 100


class Problems:
    """Errors and warnings, each with its line. Line 0 stands for the file as a whole."""

    def __init__(self, file: Path, most: int | None = MAX_SHOWN) -> None:
        """Reading stops at once after `most` errors."""
        self._most = most
        self.file = printable(str(file))
        self.warnings: list[str] = []
        self._errors: dict[str, int] = {}

    def error(self, line: int, message: str) -> None:
        self._errors[self._place(line, message)] = line
        if self._most and len(self._errors) > self._most:
            raise self.failure()

    def warn(self, line: int, message: str) -> None:
        self.warnings.append(self._place(line, message))

    def fatal(self, line: int, message: str) -> SettingError:
        """The error to raise for a fault that leaves the rest of the file unreadable."""
        self.error(line, message)
        return self.failure()

    def raise_errors(self) -> None:
        if self._errors:
            raise self.failure()

    def failure(self) -> SettingError:
        errors = sorted(self._errors, key=self._errors.__getitem__)
        if len(errors) == 1:
            return SettingError(errors[0])
        many = counted(len(errors), "problem") if len(errors) <= MAX_SHOWN else f"more than {MAX_SHOWN} problems"
        return SettingError("\n".join([f"{self.file} has {many}:", *errors[:MAX_SHOWN]]))

    def _place(self, line: int, message: str) -> str:
        return f"{self.file}:{line}: {message}" if line else f"{self.file}: {message}"
