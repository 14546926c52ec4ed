from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.authoring.editing import BotListEditor
from arena.errors import SettingError

# Each file with what is added marked «like this».
LAYOUTS = [
    "bots:  # the field\n  - a.py  # first«\n  - new.py»\n\n# Later.\nrounds: 2\n",
    "bots:\n- name: a\n  path: a.py\n  args: [1,\n    2]«\n- new.py»",
    'bots:\n\t- “a.py”«\n\t- "new.py"»\n',
    "bots: &all\n    - command: >\n        ruby a.rb«\n    - new.py»\nrounds: 2\n",
    "bots: [a.py«, new.py»]  # é\n",
    'bots:\t[*.py«, "new.py"» ]\n',
    "bots: [«new.py»]\n",
    "bots: [\n  a.py,\n  b.py«,»  # last«\n  new.py»\n]\n",
    "bots: [\n  a.py,«\n  new.py,»\n]\n",
    "bots: «[»bots/*«, new.py]»  # all\n",
    "bots: «[»'a.py'«, \"new.py\"]»\n",
    "bots: «[»{path: a.py}«, new.py]»\n",
    "bots:\n  «- »name: a\n  «  »path: a.py«\n  - new.py»\n",
    "Bots:  # none yet«\n  - new.py»\nrounds: 2\n",
    "game: modulo  # é«\nbots:\n  - new.py»\n# The end.\n",
    '{"bots": ["a.py"«, "new.py"»], "game": "modulo"}',
    "{game: modulo«, bots: [new.py]»}",
]


def before(layout):
    return "".join(part.rpartition("»")[2] for part in layout.split("«"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_bot_is_added_in_the_files_own_style_and_no_other_byte_changes(layout):
    after = layout.replace("«", "").replace("»", "")
    for codec, line_end in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]:
        old, new = (f"# ü\n{text}".replace("\n", line_end).encode(codec) for text in (before(layout), after))
        assert BotListEditor(old, Path("cup.yaml")).with_bot("new.py") == new


@given(
    st.sampled_from(LAYOUTS),
    st.text("ab #:,[]{}'\"*&é机😀“\xa0", min_size=1, max_size=6),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_any_path_reads_back_as_itself(layout, name, codec):
    path = f"entries/{name}.py"
    edited = BotListEditor(f"# ü\n{before(layout)}".encode(codec), Path("cup.yaml")).with_bot(path)
    assert BotListEditor(edited, Path("cup.yaml")).items[-1].value == path


def test_a_new_path_leaves_the_bots_other_keys():
    editor = BotListEditor(b"bots:\n- a.py\n- name: b  # B\n  path: old.py  # here\n  args: [1]\n", Path("cup.yaml"))
    assert (
        editor.with_path(editor.items[1], "b.c") == b"bots:\n- a.py\n- name: b  # B\n  path: b.c  # here\n  args: [1]\n"
    )


def test_an_edit_that_would_change_another_setting_is_refused():
    with pytest.raises(SettingError, match=r"add new.py to `bots` yourself"):
        BotListEditor(b"bots: &all [a]\ndisqualified: *all\n", Path("cup.yaml")).with_bot("new.py")
