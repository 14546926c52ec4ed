"""Tables for a terminal, for Markdown and for spreadsheets, in which anyone's text stays text."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from arena.text import printable

Cell: TypeAlias = str | int | float | None
Rows: TypeAlias = Iterable[Sequence[Cell]]

_SIDES = {"l": "left", "r": "right"}
# Markup anywhere; an underscore that is not inside a word; and the two beginnings of an automatic link.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def terminal_table(headers: Sequence[str], rows: Rows, align: str = "") -> str:
    """Aligned columns. `align` has `l` or `r` for each column; those that it leaves out are `l`."""
    return _tabulate(headers, rows, align, "simple", printable)


def markdown_table(headers: Sequence[str], rows: Rows, align: str = "") -> str:
    """The same table in GitHub's Markdown."""
    return _tabulate(headers, rows, align, "pipe", markdown_text)


def markdown_text(text: str) -> str:
    """Escape `text` so that Markdown shows it as it is."""
    text = _MARKUP.sub(r"\\\g<0>", printable(text))
    return html.escape(text, quote=False) if "<" in text or "&" in text else text


def csv_lines(headers: Sequence[str], rows: Rows) -> Iterator[str]:
    """CSV, a line at a time, each with its line end. Give numbers as numbers: text such as `-3` is escaped."""
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in chain([headers], rows):
        writer.writerow([_escape_formula(cell) if isinstance(cell, str) else cell for cell in row])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _escape_formula(text: str) -> str:
    """Put an apostrophe before text that begins like a formula, which a spreadsheet would otherwise run."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(_FORMULA_SIGNS) else text


def _tabulate(headers: Sequence[str], rows: Rows, align: str, style: str, escape: Callable[[str], str]) -> str:
    import tabulate

    headers, *cells = [["" if cell is None else escape(str(cell)) for cell in row] for row in [headers, *rows]]
    # tabulate's default pads every heading, which would push a leaderboard past 80 columns.
    tabulate.MIN_PADDING = 0
    if not cells:
        return tabulate.tabulate([], headers, tablefmt=style)
    sides = [_SIDES[side] for side in align.ljust(len(cells[0]), "l")]
    # Left to itself, tabulate would show the names 007 and 1e3 as 7 and 1000.
    table = tabulate.tabulate(cells, headers, tablefmt=style, colalign=sides, disable_numparse=True)
    return "\n".join(line.rstrip() for line in table.split("\n"))
