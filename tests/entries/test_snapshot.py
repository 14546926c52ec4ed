"""What counts as a bot, and what its snapshot and version hold."""

import os
import zipfile

import pytest

from arena.entries.entry import CannotPlay, Entry
from arena.entries.files import SNAPSHOT_LIMITS
from arena.entries.plain_rule import is_plain_bot
from arena.entries.snapshot import pack, take_snapshot, unpack
from arena.hosting.workspace import Workspace


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"# {os.path.basename(name)}")
    return folder


def listing(snapshot):
    return sorted(str(path.relative_to(snapshot.files)) for path in snapshot.files.rglob("*") if path.is_file())


def zipped(path, *members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, data in members:
            archive.writestr(member, data)
    return Entry("bot", path)


@pytest.mark.parametrize(
    ("names", "main"),
    [
        (["solo.rs", "notes.txt"], "solo.rs"),
        (["MAIN.PY", "other.py", "tool.sh"], "MAIN.PY"),
        (["bot.js", "lib/a.js", "lib/b.js"], "bot.js"),
        (["starter.js", "src/a.js", "src/main.js"], "src/main.js"),
        (["wrapper/inner/main.c", "wrapper/inner/a.c"], "main.c"),
        (["Cargo.toml", "src/main.rs", "src/search.rs"], "src/main.rs"),
        (["a.py", "b.py"], None),
        (["main.py", "main.c"], None),
        (["README.md", ".hidden.py"], None),
    ],
)
def test_the_file_that_the_plain_rule_picks_is_the_first_to_try(tmp_path, root, names, main):
    assert is_plain_bot(make(tmp_path, *names)) == bool(main)
    if main:
        assert take_snapshot(Entry("bot", tmp_path), root).main == main


def test_a_run_bit_does_not_make_a_readme_a_bot(tmp_path):
    (make(tmp_path, "README") / "README").chmod(0o755)
    assert not is_plain_bot(tmp_path / "README")


def test_a_version_follows_from_files_and_arguments_alone(tmp_path, root):
    def version(folder, *args):
        return take_snapshot(Entry(folder, tmp_path / folder, args=args), root).version

    make(tmp_path, "a/main.py", "a/data", "b/main.py", "b/data", "b/.DS_Store", "b/__pycache__/main.pyc")
    assert version("a") == version("b") != version("b", "--deep")
    (tmp_path / "b/data").write_text("changed")
    assert version("a") != version("b")


def test_a_snapshot_follows_no_link_out_of_the_folder(tmp_path, root):
    bot = make(tmp_path, "bot/main.py", "bot/data/book", "rival/secret") / "bot"
    for name, target in {
        "out": "../rival/secret",
        "outs": "../rival",
        "in": "data/book",
        "loop": ".",
        "none": "none",
    }.items():
        (bot / name).symlink_to(target)
    os.mkfifo(bot / "pipe")
    assert listing(take_snapshot(Entry("bot", bot), root)) == ["data/book", "in", "main.py"]


def test_a_zip_cannot_write_outside_its_folder(tmp_path, root):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    assert listing(take_snapshot(zipped(tmp_path / "a.zip", ("main.py", ""), (link, str(tmp_path))), root)) == [
        "main.py"
    ]
    for name in ("../escape.py", f"{tmp_path}/escape.py", "a\\..\\..\\escape.py"):
        with pytest.raises(CannotPlay, match="leads out"):
            take_snapshot(zipped(tmp_path / "b.zip", ("main.py", ""), (name, "")), root)


def test_a_damaged_zip_is_an_unfit_bot(tmp_path, root):
    entry = zipped(tmp_path / "bot.zip", ("main.py", "print()\n" * 1000))
    whole = entry.path.read_bytes()
    for damaged in (whole[:50], whole[:40] + bytes(10) + whole[50:]):
        entry.path.write_bytes(damaged)
        assert is_plain_bot(entry.path)
        with pytest.raises(CannotPlay, match=r"damaged|cannot be read"):
            take_snapshot(entry, root)
    with pytest.raises(CannotPlay, match="repeated"):
        take_snapshot(zipped(entry.path, ("main.py", ""), ("a", ""), ("a/b", "")), root)
    assert os.listdir(root / "bots") == []


def test_a_bot_past_a_limit_is_refused_before_it_is_copied(tmp_path, root):
    make(tmp_path, "big/main.py", "big/data")
    os.truncate(tmp_path / "big/data", SNAPSHOT_LIMITS.bytes)
    with pytest.raises(CannotPlay, match="larger than 256 MB"):
        take_snapshot(Entry("bot", tmp_path / "big"), root)
    with pytest.raises(CannotPlay, match="more than 10,000 files"):
        take_snapshot(zipped(tmp_path / "many.zip", *((str(n), "") for n in range(SNAPSHOT_LIMITS.files + 1))), root)
    with pytest.raises(CannotPlay, match="more than 32 deep"):
        take_snapshot(zipped(tmp_path / "deep.zip", ("main.py", ""), ("a/" * 40 + "data", "")), root)
    assert os.listdir(root / "bots") == []


def test_a_packed_snapshot_unpacks_to_the_same_version(tmp_path, root):
    snapshot = take_snapshot(Entry("bot", make(tmp_path, "main.py", "data/é"), args=("-x",)), root)
    with Workspace() as other:
        copy = unpack(pack(snapshot), other.root)
        assert (copy.version, copy.main, copy.args, listing(copy)) == (
            snapshot.version,
            "main.py",
            ("-x",),
            listing(snapshot),
        )
