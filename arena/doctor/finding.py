"""One line of the doctor's account."""

from typing import NamedTuple


class Finding(NamedTuple):
    """What was found about `subject`. One with a `cure` is a problem."""

    subject: str
    text: str
    cure: str = ""
