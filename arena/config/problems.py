"""Collects all that is wrong with a tournament file, so that one run reports it together."""

from pathlib import Path

from arena.errors import SettingError
from arena.text import counted, printable

MAX_SHOWN = 100


class Problems:
    """Errors and warnings, each with its line, or 0 for the whole file. Past `limit`, `error` raises."""

    def __init__(self, file: Path, limit: int | None = MAX_SHOWN) -> None:
        self._limit = limit
        self.file = printable(str(file))
        self.warnings: list[str] = []
        self._errors: dict[str, int] = {}

    def error(self, line: int, message: str) -> None:
        self._errors[self._with_location(line, message)] = line
        if self._limit and len(self._errors) > self._limit:
            raise self.failure()

    def warn(self, line: int, message: str) -> None:
        self.warnings.append(self._with_location(line, message))

    def fatal(self, line: int, message: str) -> SettingError:
        """The error to raise for a problem that leaves the rest of the file unreadable."""
        self.error(line, message)
        return self.failure()

    @property
    def errors(self) -> list[str]:
        """The errors so far, in the order that they were found."""
        return list(self._errors)

    @property
    def count(self) -> int:
        return len(self._errors)

    def raise_errors(self) -> None:
        if self._errors:
            raise self.failure()

    def failure(self) -> SettingError:
        errors = sorted(self._errors, key=self._errors.__getitem__)
        if len(errors) == 1:
            return SettingError(errors[0])
        many = counted(len(errors), "problem") if len(errors) <= MAX_SHOWN else f"more than {MAX_SHOWN} problems"
        return SettingError("\n".join([f"{self.file} has {many}:", *errors[:MAX_SHOWN]]))

    def _with_location(self, line: int, message: str) -> str:
        return f"{self.file}:{line}: {message}" if line else f"{self.file}: {message}"
