"""Archives are bounded, and nothing in them leaves its folder."""

import gzip
import random
import tarfile
from contextlib import nullcontext

import pytest

from arena.entries.archives import Unpacker
from arena.entries.entry import CannotPlay, Entry, OverLimit
from arena.entries.files import FileLimits
from arena.entries.languages import LANGUAGES
from arena.entries.layout import open_entry
from arena.entries.project import Project
from arena.entries.snapshot import take_snapshot
from tests.entries.projects import PY_PAIR, tarred, zipped


@pytest.fixture
def snapshot(tmp_path, root):
    def take(name, data):
        (tmp_path / name).write_bytes(data)
        return take_snapshot(Entry("bot", tmp_path / name), root)

    return take


def special(name, kind, target=""):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, target
    return member


@pytest.mark.parametrize("name", ["../out.py", "/tmp/out.py", "a/../../out.py", "..\\out.py"])
@pytest.mark.parametrize("make", [tarred, zipped])
def test_a_path_that_leads_out_is_refused_at_any_depth(snapshot, make, name):
    with pytest.raises(CannotPlay, match="leads out"):
        snapshot("bot.zip", zipped({"inner.tgz": make({"main.py": "", name: ""})}))


def test_a_tars_links_and_devices_are_left_out_and_a_hard_link_is_a_copy(snapshot, tmp_path):
    members = {
        "main.py": "print()",
        special("door", tarfile.SYMTYPE, str(tmp_path)): "",
        "door/through": "x",
        special("twin.txt", tarfile.LNKTYPE, "main.py"): "",
        special("device", tarfile.CHRTYPE): "",
    }
    taken = snapshot("bot.tar", tarred(members, "w"))
    assert list(map(str, Project(taken.files).names)) == ["door/through", "main.py", "twin.txt"]
    assert (taken.files / "twin.txt").read_text() == "print()"
    assert taken.links_left_out == ("door", "device")
    assert not (tmp_path / "through").exists()


def test_nesting_is_bounded(snapshot):
    data = zipped(PY_PAIR)
    for _ in range(3):
        data = zipped({"inner.zip": data})
    assert snapshot("four.zip", data).main == "bot.py"
    with pytest.raises(OverLimit, match="more than 4 deep"):
        snapshot("five.zip", zipped({"inner.zip": data}))


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (zipped({"a.zip": zipped({"main.py": "#" * 2**20})}), "larger than 1 MB"),
        (zipped({"a.tgz": tarred({"main.py": "", "env/pyvenv.cfg": "#" * 2**20})}), "larger than 1 MB"),
        (zipped({"a.zip": zipped({f"{n}.py": "" for n in range(100)})}), "more than 100 files"),
        (zipped({"a.jar": zipped({"A.class": "#" * 2**20})}), "larger than 1 MB"),
        (gzip.compress(bytes(50 * 2**20)), "larger than 1 MB"),
        (tarred({special(str(n), tarfile.DIRTYPE): "" for n in range(900)}), "more than 100 files"),
    ],
    ids=["zip", "leftovers", "files", "jar", "padding", "folders"],
)
def test_the_limits_count_every_byte_at_every_depth(tmp_path, data, told):
    (tmp_path / "bot.zip").write_bytes(data)
    with Unpacker(FileLimits(2**20, 100)) as unpacker, pytest.raises(OverLimit, match=told):
        open_entry(tmp_path / "bot.zip", LANGUAGES, unpacker)


def test_two_projects_in_one_archive_are_named_and_data_beside_one_is_no_project(snapshot):
    with pytest.raises(CannotPlay, match=r"several archives \(v1.zip, v2.zip\)"):
        snapshot("a.zip", zipped({"v1.zip": zipped(PY_PAIR), "v2.zip": zipped(PY_PAIR)}))
    assert snapshot("b.zip", zipped({"v1.zip": zipped(PY_PAIR), "report.zip": zipped({"a.pdf": ""})})).main == "bot.py"


@pytest.mark.parametrize("make", [zipped, tarred, lambda files: tarred(files, "w")], ids=["zip", "tgz", "tar"])
def test_any_damage_gives_a_snapshot_or_a_reason(snapshot, make):
    whole, chance, refused = (
        make({"bot/inner.zip": zipped(PY_PAIR)} if make is zipped else PY_PAIR),
        random.Random(1),
        0,
    )
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(min(len(data), 2000))] = chance.choice([0, 255, chance.randrange(256)])
        try:
            snapshot("bot.zip" if make is zipped else "bot.tgz", bytes(data[: chance.choice([None, None, 300])]))
        except CannotPlay:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("make", [zipped, tarred])
def test_a_path_of_any_depth_is_refused_with_a_reason(snapshot, make):
    with pytest.raises(OverLimit, match="more than 32 deep"):
        snapshot("deep.tgz", make({"main.py": "", "a/" * 1500 + "b.py": ""}))


@pytest.mark.parametrize("form", ["{}_1{}_assignsubmission_file/bot.py", "{}_LATE_100{}_55555_bot.py"])
def test_a_whole_class_in_one_download_is_not_one_bot(snapshot, form):
    with pytest.raises(CannotPlay, match="hand-ins of 2 people"):
        snapshot("class.zip", zipped({form.format("ann", 1): "", form.format("bo", 2): ""}))
    assert snapshot("one.zip", zipped({form.format("ann", 1): ""})).main.endswith("bot.py")


@pytest.mark.parametrize(
    ("main", "plays"),
    [("v2/bot.py", True), ("top/v2/bot.py", True), ("v3/bot.py", False), ("bot.py", False), ("x/v2/bot.py", False)],
)
def test_main_names_one_file_with_or_without_its_wrappers(tmp_path, root, main, plays):
    (tmp_path / "a.zip").write_bytes(zipped({"top/v1/bot.py": "", "top/v2/bot.py": ""}))
    with nullcontext() if plays else pytest.raises(CannotPlay, match="`main`"):
        assert take_snapshot(Entry("bot", tmp_path / "a.zip", main=main), root).main == "v2/bot.py"
