"""The start of `arena` and of `python -m arena`."""

import _signal  # type: ignore[import-not-found]
import os

# Until a command begins there is nothing to clean up, and Ctrl-C would end in a traceback from the imports.
if _signal.getsignal(_signal.SIGINT) != _signal.SIG_IGN:
    _signal.signal(_signal.SIGINT, lambda *_: os._exit(130))

from arena.cli import main

if __name__ == "__main__":
    main()
