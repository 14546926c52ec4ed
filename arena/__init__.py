"""Arena: a tournament and bot-competition harness."""

__version__ = "1.1.0"
