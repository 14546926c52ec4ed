"""The failures that end a command with a plain message, and the exit code of each."""


class ArenaError(Exception):
    """A failure whose message is written for the user: what is wrong, where, and what to do."""

    exit_code = 3


class SettingError(ArenaError):
    """A wrong command, file or setting. Nothing was played."""

    exit_code = 2


class MachineError(ArenaError):
    """The machine failed: a full disk, a lost cluster. Never a bot's fault."""


class GameError(ArenaError):
    """A game's own code failed. The message holds its traceback."""
