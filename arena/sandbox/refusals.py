"""Recognises a refusal by the sandbox in what a bot wrote, and says what was refused and what to do."""

import re

RULES = (
    "A bot reads only its own files, writes only in $TMPDIR, has no network, "
    "and starts no process unless limits.processes allows it."
)
_REFUSAL = re.compile(
    r"(?i)permission ?(?:denied|error)|not permitted|EACCES|EPERM|AccessDenied|name resolution|EAI_AGAIN|UnknownHost"
)
_BY_CALL = (
    (
        r"os\.kill|\bkill(?:pg)?[: (]|send_signal",
        "The sandbox refused a signal. A bot may signal only its own processes, and before Linux 6.12 only its first: "
        "a refusal to end its own child is a limit of this machine, which the organiser can see with `arena doctor`.",
    ),
    (
        r"SemLock|sem_open|/dev/shm",
        "The sandbox has no /dev/shm, so the locks, queues and pools of `multiprocessing` are unavailable. "
        "Use threads, or `Process` with `Pipe`.",
    ),
    (
        r"(?i)socket|getaddrinfo|name resolution|EAI_AGAIN|UnknownHost|\bconnect\b|\blisten\b|dial tcp",
        "The sandbox has no network. Only the organiser can give a bot one, with `sandbox: off`.",
    ),
    (
        r"chmod|chown|utime|copymode|copystat|touch:|symlink|symbolic link",
        "The sandbox lets no bot change a file's mode or times, or make a link. Use `shutil.copyfile`, not `copy`.",
    ),
)
_NEW_PROCESS = re.compile(r"fork|spawn|subprocess|Cannot run program")
_OTHER_PATH = re.compile(r"""(?:^|[\s'"(@])/[\w.-]+""")
_OWN_PATH = re.compile(r"""['"][^'"\n]+['"]|\w\.\w+:? \(?[Pp]ermission| - \S""")


def explain_refusal(text: str) -> str:
    """The likely cause of a refusal that `text` tells of, or nothing. The bot's own files have relative names there."""
    lines = [line for line in text.splitlines() if _REFUSAL.search(line)]
    if not lines:
        return ""
    for pattern, hint in _BY_CALL:
        if re.search(pattern, text):
            return hint
    if _NEW_PROCESS.search(text) and re.search("not permitted|EPERM", lines[-1]):
        return "The sandbox refused a new process. Use threads, or ask the organiser to raise limits.processes."
    if any(_OTHER_PATH.search(line.partition(": ")[2]) for line in lines):
        return (
            "The sandbox refused a file outside the bot's folder. Write only in $TMPDIR. To read a file, hand it in "
            "and open it by a relative path, or ask the organiser to grant it with `read`."
        )
    if any(map(_OWN_PATH.search, lines)):
        return "The sandbox keeps a bot's own folder read-only. Write logs to standard error, and files in $TMPDIR."
    return f"The sandbox may have refused something. {RULES}"
