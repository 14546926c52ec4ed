"""Recognises a refusal by the sandbox in what a bot wrote, and states the sandbox's rules."""

import re

RULES = (
    "A bot reads only its own files, writes only in $TMPDIR, has no network, "
    "and starts no process unless limits.processes allows it."
)
_REFUSAL = re.compile("Permission ?(denied|Error)|not permitted|EACCES|EPERM|AccessDenied")


def mentions_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text))
