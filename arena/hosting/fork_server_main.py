"""The fork server: a clean interpreter from which every bot and every build is forked.

It runs as a script, and imports nothing of Arena. It is told only to fork and to reap. Each child reads its own
request from its standard input, so the fork server never holds a seed, a setting or anything of any bot.
Given the library that is built from fork_server_main.c, it leaves `serve` and `enter` to that.
"""

import sys

STARTING_MODULES = frozenset(sys.modules)

import _signal  # type: ignore[import-not-found]
import _socket
import atexit
import builtins
import ctypes
import gc
import marshal
import os
import resource
from importlib.machinery import SourceFileLoader
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 22, 36, 38
LANDLOCK_RESTRICT_SELF = 446
LINUX = sys.platform == "linux"
THIS_MODULE = sys.modules[__name__]  # Kept alive here once a bot has become `__main__`.
MAIN = ModuleType("__main__")
LOADER = SourceFileLoader("__main__", "")
vars(MAIN).update(__file__="", __loader__=LOADER, __builtins__=builtins)
# Newer Pythons give a script neither of these.
vars(MAIN).update({name: globals()[name] for name in ("__cached__", "__annotations__") if name in globals()})
ENVIRONMENT = os.environ._data  # type: ignore[attr-defined]


class FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("code", ctypes.c_char_p))


def checked(result: int, what: str) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{what}: {os.strerror(ctypes.get_errno())}")


if LINUX:
    libc = ctypes.CDLL(None, use_errno=True)
    prctl, syscall = libc.prctl, libc.syscall
    program = FilterProgram()
    program_address = ctypes.byref(program)


def load_filter(code: bytes) -> None:
    program.length, program.code = len(code) // 8, code
    checked(prctl(PR_SET_SECCOMP, 2, program_address, 0, 0), "seccomp")


def read_request() -> "Any":
    left, data = int.from_bytes(os.read(0, 4)), b""
    while left and (part := os.read(0, left)):
        left -= len(part)
        data += part
    return marshal.loads(data)


def prepare(preloaded: "tuple[str, ...]", drop_capabilities: bool, allow_list: bytes) -> None:
    """Become what every bot starts as. `random` will seed itself anew after each fork."""
    del sys.path[0], os.environ["LD_BIND_NOW"]
    for name in preloaded:
        __import__(name)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
    for number in _signal.valid_signals() - {_signal.SIGPIPE, _signal.SIGXFSZ}:
        if _signal.getsignal(number) == _signal.SIG_IGN:
            _signal.signal(number, _signal.SIG_DFL)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    if LINUX:
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if drop_capabilities:
        checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
        checked(libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()), "capset")
    if allow_list:
        load_filter(allow_list)
    gc.collect()
    gc.freeze()  # A collection in a child would copy every page that holds an object.


def serve(control: _socket.socket) -> list[int]:
    """Fork on each 0, and reap each other number. Return only in a child, with the files that it was sent."""
    running: set[int] = set()
    space = _socket.CMSG_SPACE(6 * 4)
    try:
        while True:
            request, rights, _, _ = control.recvmsg(4, space)
            if not request:
                break
            if pid := int.from_bytes(request):
                running.remove(pid)
                reply = reap(pid, running)
            else:
                files = memoryview(rights[0][2]).cast("i").tolist()
                if not (reply := os.fork()):
                    control.close()
                    return files
                os.setpgid(reply, reply)
                running.add(reply)
                for fd in files:
                    os.close(fd)
            control.send(reply.to_bytes(4))
    except OSError as error:
        os.write(2, str(error).encode())
    # The worker is gone, however it went, and its bots go with it.
    while running:
        reap(running.pop(), running)
    os._exit(0)


def serve_natively(control: int, library: str) -> "tuple[str, Any]":
    """Do what `serve` and `enter` do."""
    python, native = ctypes.pythonapi, ctypes.PyDLL(library).serve_python
    native.restype = ctypes.py_object
    python.PyOS_BeforeFork()
    action, argv, environment = native(control, python.PyOS_AfterFork_Child, python.PyMarshal_ReadObjectFromString)
    ENVIRONMENT.update(environment)
    return action, argv


def reap(pid: int, running: set[int]) -> int:
    """End a bot with all that it started, and return its wait status."""
    try:  # noqa: SIM105
        os.killpg(pid, _signal.SIGKILL)
    except OSError:
        pass
    os.kill(pid, _signal.SIGKILL)
    status = os.waitpid(pid, 0)[1]
    # Its orphans have come to the fork server, even those that left its process group.
    while orphans := children() - running:
        for orphan in orphans:
            os.kill(orphan, _signal.SIGKILL)
        for orphan in orphans:
            os.waitpid(orphan, 0)
    return status


def children() -> set[int]:
    return set(map(int, os.pread(CHILDREN, 65536, 0).split())) if CHILDREN else set()


def enter(stdin: int, stdout: int, stderr: int, report: int, *more: int) -> "tuple[str, Any]":
    """Take up a bot's pipes, limits and sandbox. A failure here is the machine's, and goes to `report`.

    `more` has any ruleset, and then any file that takes the place of `stdin` once the request is read.
    """
    try:
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        if LINUX:
            prctl(PR_SET_PDEATHSIG, _signal.SIGKILL, 0, 0, 0)
            prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # Its orphans stay where the clock and the limits see them.
        action, argv, folder, environment, limits, bot_filter, has_input = read_request()
        if has_input:
            os.dup2(more[-1], 0)
        os.chdir(folder)
        for name, value in environment:  # As `os.environ` would, which touches many more pages.
            os.putenv(name, value)
            ENVIRONMENT[name] = value
        for limit, most in limits:
            try:
                resource.setrlimit(limit, (most, most))
            except (OSError, ValueError):
                # macOS refuses a limit on data below what is reserved already, and in Python any on the stack.
                if limit not in (resource.RLIMIT_DATA, resource.RLIMIT_STACK):
                    raise
        if len(more) > has_input:
            checked(syscall(LANDLOCK_RESTRICT_SELF, more[0], 0), "Landlock")
        if bot_filter:
            load_filter(bot_filter)
    except BaseException as error:
        lost = error.filename if isinstance(error, FileNotFoundError) else None
        os.write(report, os.fsencode(lost or repr(error)))
        os._exit(1)
    os.closerange(3, max(stdin, stdout, stderr, report, *more, CHILDREN) + 1)
    return action, argv


def execute(argv: list[str]) -> "NoReturn":
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    try:
        os.execve(argv[0], argv, {**os.environ, "PYTHONUNBUFFERED": "1"})
    except OSError as error:
        hint = " (is the interpreter of its #! line installed?)" if isinstance(error, FileNotFoundError) else ""
        os.write(2, f"cannot run {os.path.basename(argv[0])}: {error.strerror}{hint}\n".encode(errors="replace"))
    os._exit(127)


def compile_python(out: str, main: str, *others: str) -> "NoReturn":
    """Compile the main file to `out`, and the others to `__pycache__`. Those may fail: they may never be imported."""
    try:
        with open(main, "rb") as source, open(out, "wb") as compiled:
            marshal.dump(compile(source.read(), main, "exec", dont_inherit=True), compiled)
    except Exception as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        os._exit(1)
    for path in others:
        try:
            SourceFileLoader("bot", path).get_code("bot")
        except Exception:
            continue
    os._exit(0)


def run_python(
    compiled: str,
    own_modules: "tuple[str, ...] | None",
    paths: "tuple[str, ...]",
    package: str,
    script: str,
    *args: str,
) -> "NoReturn":
    """Do what `python script` does or, with a `package`, what `python -m` does."""
    sys.path.insert(len(sys.path) if own_modules is None else 0, script.rpartition("/")[0])
    sys.path += paths
    if package:
        MAIN.__package__ = package
    if own_modules:
        forget_modules(own_modules)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    sys.argv = [script, *args]
    sys.orig_argv = [sys.executable, script, *args]
    MAIN.__file__ = LOADER.path = script
    sys.modules["__main__"] = MAIN
    file = os.open(compiled, os.O_RDONLY)
    code = marshal.loads(os.pread(file, os.lseek(file, 0, os.SEEK_END), 0))
    os.close(file)
    status = 0
    try:
        exec(code, vars(MAIN))
    except SystemExit as end:
        status = exit_status(end.code)
    except BaseException as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    shut_down(status)


def forget_modules(names: "tuple[str, ...]") -> None:
    for module in list(sys.modules):
        if module.partition(".")[0] in names and module not in STARTING_MODULES:
            del sys.modules[module]


def exit_status(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    print(code, file=sys.stderr)
    return 1


def shut_down(status: int) -> "NoReturn":
    """The parts of Python's exit that a program can see. Tearing down the rest would take longer than a game."""
    try:
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        for name in [name for name, value in vars(MAIN).items() if hasattr(type(value), "__del__")]:
            del vars(MAIN)[name]
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


if __name__ == "__main__":
    prepare(*read_request())
    if len(sys.argv) > 2:
        action, argv = serve_natively(int(sys.argv[2]), sys.argv[1])
    else:
        try:
            CHILDREN = os.open("/proc/thread-self/children", os.O_RDONLY)
        except OSError:
            CHILDREN = 0
        action, argv = enter(*serve(_socket.socket(fileno=int(sys.argv[1]))))
    if action == "python":
        run_python(*argv)
    if action == "compile":
        compile_python(*argv)
    execute(argv)
