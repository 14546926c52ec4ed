"""Names the package that a build or a bot has failed for want of, and says what can be done about it."""

import re

_NAME = r"([\w@./+-]{1,80})"
_INSTALL = "or ask the organiser to install it"
_MISSING = (
    (
        rf"ModuleNotFoundError: No module named '{_NAME}'",
        f"the Python module {{}}. Put it in the bot's folder, {_INSTALL} with pip where Arena is installed",
    ),
    (
        rf"Cannot find (?:module|package) '(?![./]){_NAME}'",
        "the JavaScript package {}. Nothing is downloaded: run `npm install`, and hand in `node_modules` too",
    ),
    (
        rf"cannot load such file -- (?![./]){_NAME}",
        f"the Ruby library {{}}. Put it in the bot's `lib`, {_INSTALL} with gem",
    ),
    (
        r"(?:can't find crate for|undeclared crate or module|unlinked crate|missing crate|`extern crate) `?(\w{1,80})",
        "the crate or module {}. Nothing is downloaded: put a crate's source in the project, as a `path` dependency",
    ),
    (
        rf"(?:provides package|providing package|cannot find package) \"?{_NAME}|(?m:^)[^\n]{{0,200}}?: {_NAME}@v",
        "the Go package {}. Nothing is downloaded: run `go mod vendor`, and hand in `vendor` too",
    ),
    (
        rf"package {_NAME} does not exist",
        "the Java package {}. Nothing is downloaded: put its jar in the project's `lib`",
    ),
    (rf"NoClassDefFoundError: {_NAME}", "the Java class {}. Nothing is downloaded: hand in the jar that has it too"),
    (
        rf"fatal error: '?{_NAME}(?:' file not found|: No such file)",
        f"the header {{}}. Put it in the project, {_INSTALL} if it is a library of headers for Linux",
    ),
)


def explain_missing(output: str) -> str:
    """A sentence on what is missing, if `output` tells. It quotes only a name, and so may be published."""
    for pattern, advice in _MISSING:
        if (match := re.search(pattern, output)) and not (name := match[match.lastindex or 0]).startswith("/"):
            return f"It needs {advice.format(name.rstrip('.'))}."
    return ""
