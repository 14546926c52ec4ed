"""`PATH@REVISION`, from the word to the snapshot."""

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from arena.config.mapping import load_mapping
from arena.config.overrides import config_for, entries_for
from arena.entries import revisions
from arena.entries.entry import CannotPlay
from arena.entries.files import FileLimits
from arena.entries.snapshot import take_snapshot
from arena.errors import SettingError
from tests.repositories import commit, git

CONFIG = config_for("remainder")


@pytest.fixture
def repo(need, tmp_path, monkeypatch):
    need(shutil.which("git"), "git")
    folder = tmp_path / "repo"
    commit(folder, {"mine.py": "# one", "engine/main.py": "# main", "engine/data/book.txt": "e4"}, "v1")
    commit(folder, {"mine.py": "# two"}, "pkg@2/x")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def snapshot(tmp_path):
    (tmp_path / "space/bots").mkdir(parents=True)
    return lambda bot: take_snapshot(entries_for(CONFIG, [bot])[0], tmp_path / "space")


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_any_way_to_write_a_revision_gives_its_file_and_touches_nothing(repo, snapshot, tmp_path, monkeypatch):
    (repo / "mine.py").write_text("# edited")
    before = files_in(repo)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    texts = {"v1": 1, "HEAD~1": 1, "HEAD^": 1, "HEAD@{1}": 1, "@~": 1, "@": 2, "pkg@2/x": 2, "main": 2, ":/Change": 2}
    for revision, number in texts.items():
        assert files_in(snapshot(f"mine.py@{revision}").files) == {"mine.py": [b"# one", b"# two"][number - 1]}
    assert files_in(repo) == before
    assert not list(tmp_path.glob("arena-revision-*"))


def test_the_same_files_have_the_version_of_the_plain_path(repo, snapshot):
    (repo / "engine/inside.txt").symlink_to("data/book.txt")
    (repo / "engine/outside.txt").symlink_to("../mine.py")
    (repo / "latest.py").symlink_to("mine.py")
    (repo / "run").write_text("#!/bin/sh\n")
    (repo / "run").chmod(0o755)
    commit(repo, {".gitattributes": "engine/data export-ignore", "engine/.hidden": "", "a@b.py": "# at"})
    for path in ("mine.py", "engine/", "engine", "latest.py", "run", "a@b.py", "."):
        assert snapshot(f"{path}@HEAD").version == snapshot(path).version, path
    assert snapshot("engine@HEAD").links_left_out == ("outside.txt",)
    assert snapshot("mine.py@v1").version != snapshot("mine.py").version


def test_a_listed_bot_keeps_its_command_main_and_grants_at_a_revision(repo, snapshot):
    for keys in ({"command": f"python3 {repo}/engine/main.py"}, {"main": "engine/main.py"}, {"read": "engine/data"}):
        taken = []
        for path in ("engine", "engine/@v1"):
            [entry] = load_mapping({"game": "remainder", "bots": [{"path": path} | keys]}).entries
            taken.append(snapshot(entry))
        assert (taken[0].version, taken[0].home) == (taken[1].version, taken[1].home)
    names = [entry.name for entry in load_mapping({"game": "remainder", "bots": ["mine.py@v1", "mine.py"]}).entries]
    assert names == ["mine@v1", "mine"]


def test_a_path_that_exists_stays_a_path(repo):
    (repo / "mine.py@v1").write_text("")
    assert entries_for(CONFIG, ["mine.py@v1"])[0].revision is None


def test_deleted_files_are_found_from_a_subfolder_of_a_worktree(repo, snapshot, tmp_path, monkeypatch):
    version = snapshot("engine").version
    git(repo, "mv", "engine", "motor")
    commit(repo, {})
    git(repo, "worktree", "add", tmp_path / "other")
    monkeypatch.chdir(tmp_path / "other/motor/data")
    assert snapshot("../../engine/@v1").version == version
    with pytest.raises(SettingError, match=r'no motor at the revision "v1".*name that it had then'):
        snapshot("..@v1")


def test_a_submodule_is_taken_at_its_recorded_commit(repo, snapshot, tmp_path):
    commit(tmp_path / "library", {"tables.py": "# old"})
    git(repo, "submodule", "add", tmp_path / "library", "engine/library")
    commit(repo, {})
    commit(repo / "engine/library", {"tables.py": "# new"})
    assert files_in(snapshot("engine@HEAD").files)["library/tables.py"] == b"# old"
    assert files_in(snapshot("engine/library@HEAD").files) == {"tables.py": b"# new"}
    shutil.rmtree(repo / "engine/library")
    with pytest.raises(CannotPlay, match="git submodule update"):
        snapshot("engine@HEAD")


def test_a_pointer_of_git_lfs_never_plays_in_the_place_of_its_file(repo, snapshot):
    id = hashlib.sha256(b"weights").hexdigest()
    commit(repo, {"engine/net.bin": f"version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 7\n"})
    with pytest.raises(CannotPlay, match=r"engine/net\.bin is kept by Git LFS"):
        snapshot("engine@HEAD")
    (store := repo / ".git/lfs/objects" / id[:2] / id[2:4]).mkdir(parents=True)
    (store / id).write_bytes(b"weights")
    assert files_in(snapshot("engine@HEAD").files)["net.bin"] == b"weights"


def test_what_cannot_be_had_is_refused_with_its_cure(repo, snapshot, tmp_path, monkeypatch):
    git(tmp_path, "clone", "--depth", "1", repo.as_uri(), "shallow")
    (repo / "out.py").symlink_to(tmp_path / "loose.py")
    (tmp_path / "loose.py").write_text("")
    commit(repo, {})
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    for word, error in {
        "mine.py@v9": 'has no revision "v9"$',
        "mine.py@^HEAD": "has no revision",
        "mine.py@v1..HEAD": "has no revision",
        "mine.py@": "is no revision",
        "mine.py@--output=x": "is no revision",
        "nine.py@v1": "there is no nine.py at",
        "out.py@HEAD": "link that leads to no file",
        "../shallow/mine.py@HEAD~1": "is shallow.*fetch-depth",
        f"../shallow/mine.py@{'a' * 40}": "has no revision.*is shallow",
        "mine.py@HEAD:mine.py": "has no revision",
        "../loose.py@v1": "not a git repository",
    }.items():
        with pytest.raises(SettingError, match=error):
            snapshot(word)
    monkeypatch.setattr(revisions, "SEARCH_LIMITS", FileLimits(4, 100))
    with pytest.raises(CannotPlay, match="is larger than"):
        snapshot("engine@v1")
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(SettingError, match="needs git, which is not installed"):
        snapshot("mine.py@v1")


def test_a_revision_can_be_submitted(repo, arena):
    commit(repo, {"mine.py": (source := "from arena.bot import run\nrun(lambda view: view.legal[0])\n")})
    commit(repo, {"mine.py": "def (", "cup.yaml": "game: remainder\noptions: {target: 9}\nbots: [builtin:random]\n"})
    arena("submit", "mine.py@HEAD~1", "cup.yaml", cwd=repo)
    assert Path("entries/mine.py").read_text() == source
