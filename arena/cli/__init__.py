"""The `arena` command. Each subcommand is a module with a `command`, loaded only when it is called."""

import os
import sys
from importlib import import_module

import click

from arena import __version__

GROUPS = {
    "For organisers": {
        "init": "Write a small project that is ready to run.",
        "tournament": "Play a tournament's missing games and print its leaderboard.",
        "doctor": "Check this machine and the stored results, and give cures.",
    },
    "For leagues and classes": {
        "serve": "Run a league, with submissions and play in a browser.",
        "roster": "List a league's entrants, their tokens and who is missing.",
        "extend": "Extend a league's deadline, for all or for one.",
        "export": "Write grades and feedback, or a kit for practice.",
    },
    "For authors of bots": {
        "new": "Write a working starter bot.",
        "check": "Try a bot from every seat and explain each fault.",
        "match": "Play one game between bots.",
        "compare": "Test whether a new bot is stronger than an old one.",
        "tune": "Find better values for a bot's parameters.",
        "submit": "Check a bot and enter it in a tournament or league.",
    },
    "For players": {
        "rules": "List the games, or give the rules of one.",
        "play": "Play at this terminal, against people or bots.",
        "solve": "Give exact answers about a game.",
    },
    "For reading results": {
        "report": "Print the leaderboard of a tournament.",
        "games": "List the games that count.",
        "replay": "Show one stored game, move by move.",
        "rate": "Rate games from elsewhere, in JSON Lines, PGN or CSV.",
    },
}
"""Each command and its line in `arena --help`, by who needs it."""
COMMANDS = [name for group in GROUPS.values() for name in group]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"arena.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from arena.text import did_you_mean, quoted

            ctx.fail(f"there is no command {quoted(args[0])}{did_you_mean(args[0], COMMANDS)}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, group in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in group.items()])

    def invoke(self, ctx: click.Context) -> object:
        from arena.cli._exits import plain_exits

        with plain_exits():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="arena")
def arena() -> None:
    """Run tournaments between bots, and rate them. Each command has a --help.

    \b
    Example:
      arena init cup && arena tournament cup/tournaments/demo.yaml
    """


def main() -> None:
    if sys.platform == "win32":
        click.echo("Arena needs Linux or macOS. On Windows, run it inside WSL2 (`wsl --install`).", err=True)
        sys.exit(2)
    # NumPy's own threads only slow our small matrices, and a league must fork before any thread starts.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arena(prog_name="arena")
