import pytest

from arena.hosting.cpu_quota import cpu_quota

V1 = "33 32 0:30 {root} {top} rw,relatime shared:9 - cgroup cgroup rw,cpu,cpuacct"
V2 = "42 32 0:39 {root} {top} rw,relatime - cgroup2 cgroup2 rw"
OTHERS = "1 0 8:1 / / rw - ext4 /dev/sda rw\n35 32 0:32 / /nowhere rw - cgroup cgroup rw,cpuset\n"


def v1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": "100000"}


CASES = {
    "a container's own": (V2, "/", "0::/", {"cpu.max": "150000 100000"}, 1.5),
    "none": (V2, "/", "0::/a", {"a/cpu.max": "max 100000"}, None),
    "nested": (V2, "/", "0::/a/b", {"a/b/cpu.max": "300000 100000", "c/cpu.max": "1000 100000"}, 3),
    "a parent's": (V2, "/", "0::/a/b", {"a/cpu.max": "50000 50000", "a/b/cpu.max": "400000 100000"}, 1),
    "version 1": (V1, "/", "3:cpuset:/c\n2:cpu,cpuacct:/a/b\n0::/c", v1(".", "-1") | v1("a", "200000"), 2),
    "version 1, none": (V1, "/", "2:cpu,cpuacct:/a", v1("a", "-1"), None),
    "version 1 in a container": (V1, "/docker/1f", "2:cpu,cpuacct:/docker/1f", v1(".", "50000"), 0.5),
    "outside its namespace": (V2, "/", "0::/../other", {"cpu.max": "200000 100000"}, 2),
    "nonsense": (V2, "/", "nonsense", {}, None),
}


@pytest.mark.parametrize(("mount", "root", "groups", "files", "quota"), CASES.values(), ids=CASES)
def test_the_quota_is_the_least_of_the_processs_own_group_and_its_parents(tmp_path, mount, root, groups, files, quota):
    top = tmp_path / "control groups"
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(f"{text}\n")
    (tmp_path / "cgroup").write_text(f"{groups}\n")
    (tmp_path / "mountinfo").write_text(OTHERS + mount.format(root=root, top=str(top).replace(" ", r"\040")) + "\n")
    assert cpu_quota(tmp_path) == quota


def test_a_system_with_no_proc_has_no_quota(tmp_path):
    assert cpu_quota(tmp_path) is None
