"""A departed TLS peer does not break the thread's other connections."""

import shutil
import subprocess
import sys

import pytest

from tests.runners.cluster.test_scheduler import certificate

# It raises BrokenPipeError, unless `{setup}` works round it.
TWO_CONNECTIONS = """
import socket, ssl, sys, threading
from arena.runners.cluster import tls
{setup}
server, client = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context(cafile=sys.argv[1])
server.load_cert_chain(*sys.argv[1:])
client.check_hostname = False

def connect():
    ours, theirs = socket.socketpair()
    theirs = server.wrap_socket(theirs, server_side=True, do_handshake_on_connect=False)
    (shaking := threading.Thread(target=theirs.do_handshake)).start()
    ours = client.wrap_socket(ours)
    shaking.join()
    return ours, theirs

(healthy, peer), (broken, departed) = connect(), connect()
peer.send(b"!")
healthy.recv(1)  # The first read ends the handshake, which empties the queue by itself.
departed.close()
try:
    broken.send(b"anybody there?")
except OSError:
    pass
{more}
healthy.setblocking(False)
try:
    healthy.recv(1)
except ssl.SSLWantReadError:
    print("nothing to read yet")
"""
# Not every Python leaves an error in the queue after that failure, so an error is also put there by hand.
STALE_ERROR = """
import _ssl, ctypes
if hasattr(openssl := ctypes.CDLL(getattr(_ssl, "__file__", None)), "ERR_set_error"):
    openssl.ERR_new()
    openssl.ERR_set_error(2, 32, None)
"""


@pytest.mark.parametrize("hide_openssl", ["", "tls._ssl = None; "], ids=["by name", "hidden"])
def test_a_healthy_connection_has_nothing_to_read_and_no_error(tmp_path, need, hide_openssl):
    need(shutil.which("openssl"), "openssl")
    script = TWO_CONNECTIONS.format(setup=f"{hide_openssl}tls.dask_setup(None)", more=STALE_ERROR)
    done = subprocess.run([sys.executable, "-c", script, *certificate(tmp_path, "own")], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("nothing to read yet\n", "")
