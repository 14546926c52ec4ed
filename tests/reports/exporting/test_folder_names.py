import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from arena.reports.exporting.folder_names import folder_names


@given(st.sets(st.lists(st.sampled_from("aAéeE\u0301./\\ -:ßs\0"), max_size=4).map("".join), max_size=12))
@example({"..", "a/b", "a_b", "CON", "nul.txt", "com¹", "Zoé", "zoe", "Zoe\u0301", "x" * 300, "x" * 301, "李" * 99})
def test_folders_differ_and_are_safe_on_every_system(names):
    folders = list(folder_names(names).values())
    assert len({unicodedata.normalize("NFKD", folder).casefold() for folder in folders}) == len(names)
    for folder in folders:
        assert 0 < len(folder.encode()) < 100
        assert folder == folder.strip(" -")
        assert not set(folder) & set('./\\:*?"<>|\0\n')
        assert folder.lower() not in ("con", "nul", "com¹")


def test_a_plain_name_is_its_own_folder():
    assert folder_names(["Zoé Müller", "李明"]) == {"Zoé Müller": "Zoé Müller", "李明": "李明"}
