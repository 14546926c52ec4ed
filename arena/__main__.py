"""The start of `arena` and of `python -m arena`."""

import _signal  # type: ignore[import-not-found]
import gc
import os

# Until a command begins there is nothing to clean up, and Ctrl-C would end in a traceback from the imports.
if _signal.getsignal(_signal.SIGINT) != _signal.SIG_IGN:
    _signal.signal(_signal.SIGINT, lambda *_: os._exit(130))

# Imports make many objects and little garbage, so searching them for it is time wasted.
gc.set_threshold(100_000)

from arena.cli import arena, main
from arena.runners.forking import allow_forks

allow_forks()
# Click calls this when a command's modules are in, and no game is. A frozen game's open files would never be flushed.
arena.callback = gc.freeze

if __name__ == "__main__":
    main()
