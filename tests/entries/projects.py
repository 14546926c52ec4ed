"""Projects as people hand them in, in every language. Each plays its first legal move, with its own name as comment."""

import io
import shutil
import subprocess
import tarfile
import zipfile
from textwrap import indent

PY = """\
import sys
{head}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready")
    elif word == "legal":
        move = rest[0]
    elif word == "go":
        print("move", move, {says})
"""
C = r"""{head}
#include <stdio.h>
#include <string.h>
int main(void) {{
    char line[9999], move[99];
    while (fgets(line, sizeof line, stdin)) {{
        if (!strcmp(line, "start\n")) puts("ready");
        sscanf(line, "legal %98s", move);
        if (!strncmp(line, "go ", 3)) printf("move %s %s\n", move, {says});
        fflush(stdout);
    }}
}}
"""
JAVA = """{head}
public class {name} {{
    static int depth(int n) {{ return n == 0 ? 0 : 1 + depth(n - 1); }}
    public static void main(String[] args) throws Exception {{
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (String move = ""; in.hasNextLine(); ) {{
            String[] words = in.nextLine().split(" ");
            if (words[0].equals("start")) System.out.println("ready");
            if (words[0].equals("legal")) move = words[1];
            if (words[0].equals("go")) System.out.println("move " + move + " " + {says});
        }}
    }}
}}
"""
JS = """{head}
let move;
readline.createInterface({{ input: process.stdin }}).on("line", (line) => {{
    const [word, first] = line.split(" ");
    if (word === "start") console.log("ready");
    if (word === "legal") move = first;
    if (word === "go") console.log("move " + move + " " + {says});
}});
"""
RUST = """{head}
fn main() {{
    let mut chosen = String::new();
    for line in std::io::stdin().lines() {{
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        match words[0] {{
            "start" => println!("ready"),
            "legal" => chosen = words[1].to_string(),
            "go" => println!("move {{}} {{}}", chosen, {says}),
            _ => {{}}
        }}
    }}
}}
"""
GO = """package main

import ("bufio"; "fmt"; "os"; "strings")
{head}
func main() {{
	move := ""
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {{
		switch words := strings.Fields(input.Text()); words[0] {{
		case "start": fmt.Println("ready")
		case "legal": move = words[1]
		case "go": fmt.Println("move", move, {says})
		}}
	}}
}}
"""
RUBY = """{head}
move = nil
while line = STDIN.gets
  word, first = line.split
  puts "ready" if word == "start"
  move = first if word == "legal"
  puts "move #{{move}} #{{{says}}}" if word == "go"
end
"""
SH = """{head}
while read -r word first rest; do
    case $word in
        start) echo ready ;;
        legal) move=$first ;;
        go) echo "move $move {says}" ;;
    esac
done
"""
LUA = """io.stdout:setvbuf("line")
for line in io.lines() do
    local word, first = line:match("(%S+) ?(%S*)")
    if word == "start" then print("ready") end
    if word == "legal" then move = first end
    if word == "go" then print("move " .. move .. " ok") end
end
"""
READLINE = 'const readline = require("readline");\n'


def bot(template, says='"ok"', head="", name="Main"):
    """A bot whose comment is the expression `says`."""
    return template.format(head=head, says=says, name=name)


def as_bytes(data):
    return data if isinstance(data, bytes) else data.encode()


def windows(text, codec="cp1252"):
    return text.replace("\n", "\r\n").encode(codec)


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(data))
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def zipped_with_no_utf8_flag(files):
    """As `zip -r` writes it. Each name is swapped in for an ASCII one of the same length."""
    names = {name.encode(): bytes(c if c < 128 else ord("Q") for c in name.encode()) for name in files}
    data = zipped({names[name.encode()].decode(): content for name, content in files.items()})
    for real, stand_in in names.items():
        data = data.replace(stand_in, real)
    return data


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode, pax_headers={"comment": "a commit's hash, as GitHub writes"}) as archive:
        for name, content in files.items():
            member = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return data.getvalue()


def inside(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def jar_of(folder, sources, main=None):
    write(folder, sources)
    subprocess.run(["javac", "-d", "classes", *sources], cwd=folder, check=True)
    classes = folder / "classes"
    files = {str(path.relative_to(classes)): path.read_bytes() for path in classes.rglob("*.class")}
    shutil.rmtree(folder)
    return zipped(files | {"META-INF/MANIFEST.MF": f"Main-Class: {main}\r\n" if main else "Manifest-Version: 1.0\r\n"})


PY_PAIR = {"bot.py": bot(PY, "util.WORD", "import util"), "util.py": 'WORD = "ok"'}
PY_PACKAGE = {"__init__.py": "", "types.py": 'WORD = "ok"'}
DEEP_C = "static int depth(int n) { volatile char frame[1000] = {1}; return n ? depth(n - 1) + frame[0] : 0; }"
JAVA_PACKAGE = {
    "cup/MyBot.java": bot(JAVA, "cup.util.Word.OK", "package cup;", "MyBot"),
    "cup/util/Word.java": 'package cup.util; public class Word { public static String OK = "ok"; }',
}

PYTHON_PROJECTS = {
    "py-helper.zip": zipped(PY_PAIR),
    "py-empty-main": PY_PAIR | {"main.py": ""},
    "py-ide-main": PY_PAIR | {"main.py": 'if __name__ == "__main__":\n    print("Hi, PyCharm")'},
    "py-src": {"starter.py": bot(PY, '"starter"'), "src/main.py": bot(PY)},
    "py-relative": inside("pkg", PY_PACKAGE | {"__main__.py": bot(PY, "WORD", "from .types import WORD")}),
    "py-own-name.zip": zipped(
        inside("clever", {"words.py": 'WORD = "ok"', "play.py": bot(PY, "WORD", "from clever.words import WORD")})
    ),
    "py-src-layout": {"README.md": "", "src/pkg/words.py": 'WORD = "ok"'}
    | {"src/pkg/cli/run.py": bot(PY, "WORD", "from ..words import WORD\nimport pkg.words")},
    "py-imports-itself": inside("mine", {"__init__.py": "from .s import WORD", "s.py": 'WORD = "ok"'})
    | {"mine/__main__.py": bot(PY, "WORD", "from mine import WORD")},
    "py-late-import": inside("pkg", PY_PACKAGE | {"__main__.py": bot(PY, "WORD", "if 1:\n  from .types import WORD")}),
    "py-script": inside("src/pkg", PY_PACKAGE | {"cli.py": "def play():\n" + indent(bot(PY), "  ")})
    | {"pyproject.toml": '[project.scripts]\nmy-bot = "pkg.cli:play"'},
    "py-own-venv": {"report.pdf": ""} | inside("code", PY_PAIR | {"pyvenv.cfg": "", "lib/python3/main.py": ""}),
    "py-old-main": {"bot.py": bot(PY), "old/main.py": bot(PY, '"old"')},
    "py-release": {"release/main.py": bot(PY), "sparring/bot.py": bot(PY, '"sparring"')},
    "py-test-beside": {"test_bot.py": "print('ready')", "bot.zip": zipped(PY_PAIR)},
    "py-data-beside": {"report.pdf": "", "code/bot.py": bot(PY, 'open("word.txt").read()'), "code/word.txt": "ok"},
    "py-venv.zip": zipped(
        inside("bot", PY_PAIR | {"env/pyvenv.cfg": "", "env/lib/main.py": "", "tests/main.py": bot(PY, '"test"')})
    ),
    "py-github.tar.gz": tarred(inside("repo-main", PY_PAIR | {".github/x.py": ""})),
    "py-macos.zip": zipped_with_no_utf8_flag(
        {
            "b/bot.py": bot(PY, "W", "from stratégie import W"),
            "b/strate\u0301gie.py": 'W = "ok"',
            "__MACOSX/b/._x.py": "",
        }
    ),
    "Ann Lee_101_assignsubmission_file_": {"bot.zip": zipped({"sent.tgz": tarred(PY_PAIR)}), "notes.txt": ""},
    "py-backslashes.zip": zipped({f"bot\\{name}": data for name, data in PY_PAIR.items()}),
    "py-1252.py": windows(bot(PY, '"ok" * ("é" == chr(0xE9))')),
    "py-utf16.py": windows(bot(PY), "utf-16"),
    "sh-crlf": {"bot.sh": windows("\ufeff" + bot(SH, "$WORD", "#!/bin/sh\n. ./word.sh"), "utf-8")}
    | {"word.sh": windows("WORD=ok\n")},
    "sh-timeout.sh": bot(SH, "ok", "timeout 0.01 sleep 5"),
    "script-crlf": windows(
        bot(PY, head="#!/usr/bin/env python3")
        .replace("import sys\n", "", 1)
        .replace("python3\n", "python3\nimport sys\n")
    ),
}

PROJECTS_BY_TOOL = {
    "sh": PYTHON_PROJECTS,
    "g++": {
        "cpp-include": {
            "src/bot.cc": bot(C, "word()", '#include "search.h"\n#include <cup/Word.hpp>\n#include "lib\\CASE.h"'),
            "src/word.cxx": 'extern "C" const char *from_c();\nconst char *word() { return from_c(); }',
            "src/from_c.c": 'const char *from_c(void) { char *class = "ok"; return class; }',
            "src/lib/case.h": "",
            "include/search.h": windows("// é\n", "utf-16"),
            "include/cup/Word.hpp": "const char *word();",
            "tests/test_word.cpp": "int main() {}",
            "old.cpp": "int main() {}",
            "cmake-build-debug/CMakeFiles/CompilerIdCXX/id.cpp": "int main() {}",
        },
        "c-old-copies": {
            "src/main.c": bot(C, "word()", '#include "word.h"'),
            "src/word.c": '#include "word.h"\nchar *word(void) { return WORD; }\n#ifdef TEST\nint main() {}\n#endif',
            "src/word_old.c": 'char *word(void) { return "old"; }',
            "draft/word.h": '#define WORD "old"\nchar *word(void);',
            "include/word.h": '#define WORD "ok"\nchar *word(void);',
        },
        "c-calls-cpp": {
            "main.c": bot(C, "word()", "const char *word(void);"),
            "word.cpp": '#include <string>\nextern "C" char *word() { static std::string w("ok"); return &w[0]; }',
        },
        "cpp-deep.cpp": bot(C, 'depth(200000) == 200000 ? "ok" : ""', DEEP_C),
    },
    "javac": {
        "java-package": JAVA_PACKAGE | {"a/Word.java": JAVA_PACKAGE["cup/util/Word.java"].replace("ok", "old")},
        "java-maven.zip": zipped(
            {
                "pom.xml": "<mainClass>cup.Real</mainClass>",
                "src/main/java/cup/App.java": bot(JAVA, '"other"', "package cup;", "App"),
                "src/main/java/cup/Real.java": bot(
                    JAVA, 'new String(Real.class.getResourceAsStream("/word").readAllBytes())', "package cup;", "Real"
                ),
                "src/main/resources/word": "ok",
                "src/test/java/cup/RealTest.java": "import org.junit.Test;",
            }
        ),
        "java-gradle": {"build.gradle": "", "gradle/wrapper/gradle-wrapper.jar": zipped({"a": ""})}
        | inside("app/src/main/java", JAVA_PACKAGE),
        "java-1252-deep.java": windows(bot(JAVA, '(depth(100000) > 0 && "é".charAt(0) == 0xE9 ? "ok" : "")')),
    },
    "node": {
        "js-package": {
            "package.json": '\ufeff{"main": "lib/play"}',
            "starter.js": bot(JS, '"starter"', READLINE),
            "lib/play.js": bot(JS, 'require("word")', READLINE),
            "node_modules/word/index.js": 'module.exports = "ok";',
        },
        "js-bin": {"bin/bot": '#!/usr/bin/env node\nrequire("../lib/loop").play()'}
        | {"lib/loop.js": READLINE + "exports.play = () => {" + bot(JS) + "}"},
        "js-module": {
            "index.js": bot(JS, "OK", 'import readline from "readline";\nimport { OK } from "./word.js";'),
            "word.js": 'export const OK = "ok";',
        },
        "js-deep.mjs": bot(
            JS,
            '(depth(100000) && "ok")',
            'import readline from "readline";\nconst depth = (n) => n && 1 + depth(n - 1);',
        ),
    },
    "rustc": {
        "rust-cargo": {
            "Cargo.toml": '[package]\nname = "my-bot"\nedition = "2021"\n[dependencies]\nmy-words.workspace = true\n'
            '[workspace.dependencies]\nmy-words = {path = "words"}',
            "src/main.rs": bot(RUST, "my_bot::word(deep::depth(200_000))", "mod deep;"),
            "src/deep.rs": "pub fn depth(n: u32) -> u32 { if n == 0 { 0 } else { let frame = [n; 100];\n"
            "    depth(n - 1) + unsafe { std::ptr::read_volatile(&frame[n as usize % 100]) }.min(1) } }",
            "src/lib.rs": "pub fn word(n: u32) -> &'static str { assert!(n > 0); my_words::OK }",
            "words/Cargo.toml": '[package]\nname = "my-words"',
            "words/src/lib.rs": 'pub const OK: &str = "ok"; pub fn async() {} // A name only in the 2015 edition.',
            "target/CACHEDIR.TAG": "",
            "target/debug/build/main.rs": "fn main() {}",
        },
    },
    "go": {
        "go-module": {
            "go.mod": windows("module example.org/bot\n\ngo 1.99.1\n\ntoolchain go1.99.1\n"),
            "cmd/bot/play.go": bot(GO, "word.OK", 'import "example.org/bot/word"'),
            "word/word.go": 'package word\nconst OK = "ok"',
            "word/word_test.go": "package word",
        },
        "go-files": {"my bot é.go": bot(GO, "word"), "word.go": 'package main\nconst word = "ok"'},
    },
    "ruby": {
        "ruby-gem": {"exe/bot": '#!/usr/bin/env ruby\nrequire "gem"\nplay', "lib/gem.rb": f"def play\n{bot(RUBY)}end"},
        "ruby-bundler": {"main.rb": bot(RUBY, head='require "bundler/setup"'), "Gemfile": ""}
        | {"Gemfile.lock": windows("PLATFORMS\n  x64-mingw-ucrt\n")},
        "ruby-lib": {
            "bin/play.rb": bot(
                RUBY, "depth(50_000) && WORD", 'require "word"\ndef depth(n) n.zero? || depth(n - 1) end'
            ),
            "lib/word.rb": windows('WORD = "ok" # é\nACCENT = "é"\n'),
        },
    },
}


def projects_for(tool, folder):
    """The projects that need `tool`, by the names under which they are handed in. `folder` is for building jars."""
    projects = PROJECTS_BY_TOOL[tool]
    if tool == "javac":
        library = jar_of(folder, {"cup/util/Word.java": JAVA_PACKAGE["cup/util/Word.java"]})
        projects = projects | {
            "java-jar.jar": jar_of(folder, JAVA_PACKAGE, "cup.MyBot"),
            "java-jar-in-zip.zip": zipped({"dist/bot.jar": jar_of(folder, JAVA_PACKAGE)}),
            "java-library": {"src/MyBot.java": JAVA_PACKAGE["cup/MyBot.java"], "lib/word.jar": library},
        }
    return projects


def hand_in(folder, projects):
    for name, project in projects.items():
        write(folder, inside(name, project) if isinstance(project, dict) else {name: project})
