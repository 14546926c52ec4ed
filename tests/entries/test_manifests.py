"""A manifest that cannot be read is named, and is otherwise taken as left out."""

import pytest

from arena.entries.manifests import manifest_warning
from arena.entries.project import Project
from tests.entries.projects import write


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("package.json", '{\n"main": secret.js\n}', "is not valid JSON at line 2"),
        ("package.json", "[" * 100_000, "is not valid JSON"),
        ("package.json", "[]", "is not a JSON object"),
        ("pyproject.toml", "[secret]\n[secret]\n", "is not valid TOML at line 2"),
        ("words/Cargo.toml", "[package", "is not valid TOML"),
        ("Cargo.toml", "a" + " . 'b'.\"c\".d" * 11 + " = 1", "has a key of more than 32 parts"),
        ("Cargo.toml", "#" * 2**18 + "\n", "is larger than 256 KB"),
    ],
    ids=["JSON", "deep", "list", "TOML", "cut", "long key", "large"],
)
def test_the_warning_names_the_file_and_the_line_and_quotes_nothing(tmp_path, name, text, problem):
    write(tmp_path, {name: text})
    assert manifest_warning(Project(tmp_path)) == f"Its {name} {problem}, so Arena may miss what it says."


def test_valid_manifests_and_those_of_dependencies_get_no_warning(tmp_path):
    valid = {"package.json": "{}", "Cargo.toml": "a.b.c = 1", "pyproject.toml": "\ufeff[project]\r\n"}
    write(tmp_path, valid | {"node_modules/left/package.json": "{"})
    assert manifest_warning(Project(tmp_path)) == ""
