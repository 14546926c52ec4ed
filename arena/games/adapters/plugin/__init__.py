"""Games from outside Arena: a Python file, or a package with an `arena.games` entry point."""
