"""The answer to a submission, as the server sends it and the client reads it."""

from pydantic import BaseModel, Field


class Receipt(BaseModel):
    bot: str
    accepted: bool
    verdict: str = Field(description="The check's whole account, as `arena check` prints it.")
    version: str | None = None
    replaced: bool = Field(default=False, description="Whether it took the place of an earlier version.")
    key: str | None = Field(default=None, description="Given once, with the first accepted submission of a name.")
