"""Makes its input pipe as small as can be, says ready, and reads nothing."""

import fcntl
import sys
import time

for line in sys.stdin:
    if line == "start\n":
        break
fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 4096)
print("ready", flush=True)
time.sleep(60)
