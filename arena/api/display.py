"""How a result shows itself: as the command's text, and as HTML in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from arena.text import printable

if TYPE_CHECKING:
    from arena.reports.sections import Section

# Jupyter would typeset what stands between two dollar signs, in a bot's name too.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"
_SIDES = {"l": "left", "r": "right"}


class Page(NamedTuple):
    """A result's tables and sentences, and a drawing that is SVG already."""

    sections: Iterable["Section"]
    drawing: str = ""


class Displayable(ABC):
    """A result that shows itself. `warnings` are those of the run that made it."""

    warnings: tuple[str, ...] = ()

    @abstractmethod
    def __str__(self) -> str:
        """What the command prints."""

    @abstractmethod
    def _page(self) -> Page: ...

    def __repr__(self) -> str:
        return "\n".join([str(self).rstrip("\n"), *self._warning_lines()])

    def _repr_html_(self) -> str:
        sections, drawing = self._page()
        parts = [part for section in sections for part in _html(section)]
        parts += [drawing, *(_element("pre", line) for line in self._warning_lines())]
        return f'<div class="{_NO_MATHS}">{"".join(parts)}</div>'

    def _warning_lines(self) -> list[str]:
        return [printable(f"Warning: {warning}", lines=True) for warning in self.warnings]


def _html(section: "Section") -> Iterator[str]:
    if section.title:
        yield _element("h4", section.title)
    if table := section.table:
        sides = [f' style="text-align: {_SIDES[side]}"' for side in table.align.ljust(len(table.headers), "l")]

        def line(tag: str, cells: Iterable[str]) -> str:
            return f"<tr>{''.join(_element(tag, cell, side) for cell, side in zip(cells, sides, strict=True))}</tr>"

        body = "".join(line("td", row) for row in table.rows)
        yield f"<table><thead>{line('th', table.headers)}</thead><tbody>{body}</tbody></table>"
    yield from (_element("p", sentence) for sentence in section.sentences)
    if section.quote:
        yield _element("pre", section.quote)


def _element(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{escape(printable(text, lines=tag == 'pre'))}</{tag}>"
