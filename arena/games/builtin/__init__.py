"""The games that ship with Arena, a package each, and their bots."""
