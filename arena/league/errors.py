"""The reasons for which a league refuses a request."""


class Refusal(Exception):
    """A refused request. Its message is for the sender, who may try again after `retry_seconds` if that is given."""

    def __init__(self, message: str, retry_seconds: int | None = None) -> None:
        super().__init__(message)
        self.retry_seconds = retry_seconds


class WrongToken(Refusal): ...


class Forbidden(Refusal): ...


class NotFound(Refusal): ...


class Conflict(Refusal): ...


class TooLarge(Refusal): ...


class InvalidInput(Refusal): ...


class RateLimited(Refusal): ...


class Busy(Refusal): ...


class Disconnected(Exception):
    """The sender hung up, so there is nobody to answer."""
