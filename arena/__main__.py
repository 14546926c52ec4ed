"""The start of `arena` and of `python -m arena`."""

import _signal  # type: ignore[import-not-found]
import gc
import os

# Until a command begins there is nothing to clean up, and Ctrl-C would end in a traceback from the imports.
if _signal.getsignal(_signal.SIGINT) != _signal.SIG_IGN:
    _signal.signal(_signal.SIGINT, lambda *_: os._exit(130))

# Imports make many objects and little garbage, so searching them for it is time wasted.
gc.disable()

from arena.cli import arena, main
from arena.runners.forking import allow_forks


def _after_imports() -> None:
    """Click calls this when a command's modules are in, and no game is: a frozen game's files would not be flushed."""
    gc.freeze()
    gc.enable()


arena.callback = _after_imports
allow_forks()

if __name__ == "__main__":
    main()
