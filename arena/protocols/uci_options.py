"""The options that a UCI engine declares, and the `setoption` commands for a bot's parameters."""

import re
from typing import NamedTuple

from arena.protocols.interface import BadParam, Unsuited
from arena.referee.player import Greeting
from arena.text import did_you_mean, listed, printable, quoted, shorten

MAX_OPTIONS = 5000
_MAX_DECLARATION = 2000
_DECLARATION = re.compile(r"option name (.+?) type (\w+)(.*)")
_WHOLE = re.compile(r"[+-]?[0-9]{1,20}")
_THREADS, _CHESS960 = "Threads", "UCI_Chess960"
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


class _Declared(NamedTuple):
    name: str
    kind: str
    rest: str
    """Its default, and its range or its choices."""


class EngineOptions:
    """One engine's options. As in UCI, letter case does not tell two names apart."""

    def __init__(self) -> None:
        self._declared: dict[str, _Declared] = {}

    def take(self, lines: bytes) -> bytes:
        """Note the options in the answer to `uci`, and return the lines that are no part of that answer."""
        others = []
        for line in lines.splitlines(keepends=True):
            text = " ".join(line[:_MAX_DECLARATION].decode(errors="replace").split())
            if (found := _DECLARATION.match(text)) and len(self._declared) < MAX_OPTIONS:
                self._declared[_key(found[1])] = _Declared(*found.groups())
            elif text and not text.startswith(("id name ", "id author ")):
                others.append(line)
        return b"".join(others)

    def commands(self, greeting: Greeting, checked: bool) -> str:
        """The commands that set the engine up. If `checked`, they must suit the options that it has declared."""
        params, cores = dict(greeting.params), greeting.limits.cores
        given = {_key(name): value for name, value in params.items()}
        threads = given.get(_key(_THREADS), "")
        if _WHOLE.fullmatch(threads) and int(threads) > cores:
            raise BadParam(f"has {threads} Threads in its params, and limits.cores is {cores}. Give it as many cores")
        settings = [self._checked(name, value) if checked else (name, value) for name, value in params.items()]
        # Threads come first: an engine may clear its hash table with them.
        settings.sort(key=lambda setting: _key(setting[0]) != _key(_THREADS))
        if cores > 1 and not threads and (known := self._declared.get(_key(_THREADS)) or not checked):
            most = _range(known)[1] if isinstance(known, _Declared) else None
            settings.insert(0, (_THREADS, str(min(cores, most or cores))))
        if greeting.options.get("chess960"):
            if checked and _key(_CHESS960) not in self._declared:
                raise Unsuited(f"has no option {_CHESS960}, which Chess960 needs")
            settings.append((_CHESS960, "true"))
        elif given.get(_key(_CHESS960), "").lower() in _YES:
            raise BadParam(f"has {_CHESS960} in its params. Set the game's option chess960 in its place")
        return "".join(f"setoption name {name}{f' value {value}' if value else ''}\n" for name, value in settings)

    def _checked(self, name: str, value: str) -> tuple[str, str]:
        """A parameter as the engine spells it."""
        if (option := self._declared.get(_key(name))) is None:
            names = [known.name for known in self._declared.values()]
            known = printable(shorten(f"Its options are: {', '.join(names)}." if names else "It has none.", 2000))
            raise BadParam(f"has no UCI option {quoted(name)}", f"{known}{did_you_mean(name, names)}")
        if (plain := _plain_value(option, value)) is None:
            raise BadParam(f"cannot take {quoted(value)} for {quoted(name)}", f"Give {printable(_allowed(option))}.")
        return option.name, plain


def _key(name: str) -> str:
    return " ".join(name.lower().split())


def _plain_value(option: _Declared, value: str) -> str | None:
    """`value` as the engine takes it, or None if it does not."""
    if option.kind == "spin":
        least, most = _range(option)
        fits = (
            _WHOLE.fullmatch(value) and (least is None or least <= int(value)) and (most is None or int(value) <= most)
        )
        return str(int(value)) if fits else None
    if option.kind == "check":
        return "true" if value.lower() in _YES else "false" if value.lower() in _NO else None
    if option.kind == "combo":
        return next((choice for choice in _choices(option) if choice.lower() == value.lower()), None)
    if option.kind == "button":
        return "" if value.lower() in ("", *_YES) else None
    return value or "<empty>"


def _allowed(option: _Declared) -> str:
    if option.kind == "spin":
        least, most = _range(option)
        return "a whole number" + (f" from {least}" if least is not None else "") + (f" to {most}" * (most is not None))
    if option.kind == "combo":
        return shorten(listed(_choices(option), "or"), 500)
    return "true or false" if option.kind == "check" else "true, to press this button"


def _range(option: _Declared) -> tuple[int | None, int | None]:
    ends = dict(re.findall(r" (min|max) ([+-]?[0-9]{1,20})\b", option.rest))
    return int(ends["min"]) if "min" in ends else None, int(ends["max"]) if "max" in ends else None


def _choices(option: _Declared) -> list[str]:
    return [choice.partition(" default ")[0] for choice in option.rest.split(" var ")[1:]]
