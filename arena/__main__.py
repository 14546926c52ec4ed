"""The start of `arena` and of `python -m arena`."""

import _signal  # type: ignore[import-not-found]
import atexit
import gc
import os

# Until a command begins there is nothing to clean up, and Ctrl-C would end in a traceback from the imports.
if _signal.getsignal(_signal.SIGINT) != _signal.SIG_IGN:
    _signal.signal(_signal.SIGINT, lambda *_: os._exit(130))

# Imports make many objects and little garbage. Searching them for it, as they come and at the exit, is time wasted.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

from arena.cli import main
from arena.runners.forking import allow_forks

allow_forks()

if __name__ == "__main__":
    main()
