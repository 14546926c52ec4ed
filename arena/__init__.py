"""Arena: a tournament and bot-competition harness."""

__version__ = "1.0.0"
