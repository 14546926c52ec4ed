"""How each language is built and run. A new language is one row of LANGUAGES."""

from dataclasses import dataclass

SHELL_PROCESSES = 16


@dataclass(frozen=True)
class Language:
    """The first word of `build` and of `run` is a tool on the PATH, or a choice of them: `gcc|clang`.

    In the other words, `{main}` is the main file, `{sources}` all the files of this language, `{out}` the build's
    folder, `{scratch}` the bot's `$TMPDIR`, and `{heap}` the megabytes that a managed heap may take.
    """

    name: str
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    processes: int = 1


def _row(name: str, run: str, build: str = "", processes: int = 1) -> Language:
    return Language(name, tuple(run.split()), tuple(build.split()), processes)


PYTHON = _row("Python", "python {main}")
JAVA = _row(
    "Java",
    "java -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch} "
    "-cp {out} {main}",
    "javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx1g -encoding UTF-8 -proc:none "
    "-sourcepath . -d {out} {main}",
)

LANGUAGES = {
    ".py": PYTHON,
    ".js": _row("JavaScript", "node|nodejs --max-old-space-size={heap} {main}"),
    ".c": _row("C", "{out}/bot", "gcc|clang|cc -O2 -pthread -o {out}/bot -x c {sources} -lm"),
    ".cpp": _row("C++", "{out}/bot", "g++|clang++|c++ -O2 -std=gnu++20 -pthread -o {out}/bot -x c++ {sources}"),
    ".rs": _row("Rust", "{out}/bot", "rustc -O --edition 2021 --crate-name bot -C strip=debuginfo -o {out}/bot {main}"),
    ".java": JAVA,
    ".sh": _row("shell", "bash|sh {main}", processes=SHELL_PROCESSES),
}


def fill(words: tuple[str, ...], sources: tuple[str, ...] = (), **values: object) -> list[str]:
    """A row's command with its blanks filled in."""
    return [part for word in words for part in (sources if word == "{sources}" else [word.format(**values)])]
