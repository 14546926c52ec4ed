"""What a run tells the command that opened it."""


class RunObserver:
    """An observer of what a run does, called on the run's own thread. Texts may hold anything that a user typed."""

    def warn(self, message: str) -> None:
        """Something that the user should put right."""

    def note(self, message: str) -> None:
        """Something that was done."""

    def admitting(self, done: int, total: int) -> None:
        """One more bot has been built and tried."""
