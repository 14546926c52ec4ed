"""What an organiser may allow one bot beyond the rest."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class ReadGrant(NamedTuple):
    """A file or folder that a bot may read where it lies."""

    typed: str
    path: Path


@dataclass(frozen=True, slots=True)
class Grants:
    """One bot's `env`, `read`, `limits` and `sandbox: off`. They come only from the tournament file."""

    env: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    read: tuple[ReadGrant, ...] = ()
    limits: tuple[tuple[str, float | str], ...] = ()
    """The fields of Limits that differ for this bot."""
    sandbox_off: bool = False
    bot: str = ""
    """Whose they are."""

    def __bool__(self) -> bool:
        return bool(self.env or self.read or self.limits or self.sandbox_off)

    def public(self) -> dict[str, Any]:
        """What may be stored and published: the names in `env`, and how many paths there are in `read`."""
        names = sorted(name for name, _ in self.env)
        shown = {"env": names, "read": len(self.read), "limits": dict(self.limits), "sandbox": "off" * self.sandbox_off}
        return {key: value for key, value in shown.items() if value}

    def for_version(self) -> dict[str, Any]:
        """What a bot's version depends on. It has no value of `env`, so that a key can be changed.

        Bots of one version share their processes, so the name tells apart those that may differ only in those values.
        """
        return self.public() | {"read": sorted(grant.typed for grant in self.read), "bot": self.bot * bool(self.env)}


NO_GRANTS = Grants()
