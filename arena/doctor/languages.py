"""Tries each language with its starter, under the tournament's limits and sandbox."""

import shutil
from collections.abc import Collection, Iterator
from dataclasses import replace

from arena.config.model import Config
from arena.doctor.finding import Finding
from arena.entries.entry import MissingTool
from arena.entries.languages import Language, starter_of
from arena.entries.tools import find_tool
from arena.hosting.host import Host
from arena.hosting.program import program_of
from arena.hosting.signals import signals_warning
from arena.runners.run import Run, open_run
from arena.text import listed, shorten

_MEND = "Mend its installation, or take it off the PATH."


def examine_languages(config: Config) -> Iterator[Finding]:
    """A language that is missing is a problem only if a bot of the tournament needs it. No entrant's code is run."""
    with open_run(replace(config, sandbox="off" if config.sandbox == "off" else "auto")) as run:
        run.add({entry.name: entry for entry in config.entries if entry.name not in config.disqualified})
        context = run.context
        with Host(context.root, context.limits, context.guards) as host:
            for language in config.languages.values():
                users = [name for name, snapshot in run.snapshots.items() if snapshot.language == language]
                yield _examine(language, users, host, run)
        yield from _examine_bots(run)


def _examine(language: Language, users: Collection[str], host: Host, run: Run) -> Finding:
    for tool in [words[0] for words in (language.build, language.run) if words and not words[0].startswith("{")]:
        try:
            find_tool(tool)
        except MissingTool as missing:
            if any(map(shutil.which, tool.split("|"))):
                return Finding(language.name, f"it {missing}", _MEND)
            if users:
                needed = f"not installed, and needed by {shorten(listed(sorted(users)), 200)}"
                return Finding(language.name, needed, f"Install {tool.replace('|', ' or ')}, and put it on the PATH.")
            return Finding(language.name, "not installed")
    if not starter_of(language):
        return Finding(language.name, "installed; it has no starter to try")
    if failure := host.try_starter(language, run.context.greeting):
        cure = f"{_MEND} If the starter passed a limit, raise that in `limits`."
        return Finding(language.name, f"the starter {failure}", cure)
    return Finding(language.name, "the starter gets ready to play")


def _examine_bots(run: Run) -> Iterator[Finding]:
    """What the bots need of this machine, besides their languages."""
    guards, limits = run.context.guards, run.context.limits
    failures = {name: failure for name, failure in run.failures.items() if isinstance(failure, MissingTool)}
    for name, snapshot in run.snapshots.items():
        try:
            if not snapshot.language:
                program_of(snapshot, limits)
        except MissingTool as failure:
            failures[name] = failure
    for name, missing in failures.items():
        yield Finding("Bots", f"{name} {missing}", "Install what it needs, or list it under `disqualified`.")
    if warning := signals_warning(guards, run.snapshots, limits):
        cure = "Use Linux 6.12 or later. Or see that the bot needs none of those, or grant it `sandbox: off`."
        yield Finding("Signals", warning, cure)
    elif guards.limits_signals:
        yield Finding("Signals", "before Linux 6.12, a bot that may have child processes cannot signal them")
