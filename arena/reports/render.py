"""Writes a report as text, in each of its formats."""

import re
from collections.abc import Iterable, Iterator
from textwrap import indent

from arena.reports.documents import json_text, leaderboard_csv, leaderboard_document
from arena.reports.report import Report
from arena.reports.sections import Section, leaderboard_sections
from arena.reports.table import markdown_table, markdown_text, terminal_table
from arena.text import printable

FORMATS = ("table", "markdown", "csv", "json")
# What would make a heading, a list or a quotation of a sentence that begins with a bot's name.
_BLOCK_MARK = re.compile(r"^(\d*)([#+=>-]|(?<=\d)[.)](?= ))")


def render(report: Report, format: str) -> str:
    """The leaderboard in one of FORMATS, with a last line end. All of it may be published."""
    if format == "json":
        return json_text(leaderboard_document(report))
    if format == "csv":
        return leaderboard_csv(report)
    return render_sections(leaderboard_sections(report), format)


def render_sections(sections: Iterable[Section], format: str) -> str:
    """`sections` as `markdown`, or for a terminal."""
    if format == "markdown":
        blocks = (block for at, section in enumerate(sections) for block in _markdown(section, "##" if at else "#"))
    else:
        blocks = ("\n".join(_terminal(section)) for section in sections)
    return "\n\n".join(blocks) + "\n"


def _terminal(section: Section) -> Iterator[str]:
    if section.title:
        yield printable(section.title)
    if section.table:
        yield "\n" + terminal_table(*section.table) + ("\n" if section.sentences else "")
    yield from map(printable, section.sentences)
    if section.quote:
        yield _quoted(section.quote)


def _markdown(section: Section, heading: str) -> Iterator[str]:
    if section.title:
        yield f"{heading} {markdown_text(section.title)}"
    if section.table:
        yield markdown_table(*section.table)
    for sentence in section.sentences:
        yield _BLOCK_MARK.sub(r"\1\\\2", markdown_text(sentence.strip()))
    if section.quote:
        yield _quoted(section.quote)


def _quoted(text: str) -> str:
    """Indented, which in Markdown is a block of code that nothing inside it can end."""
    return indent(printable(text, lines=True).strip("\n"), "    ")
