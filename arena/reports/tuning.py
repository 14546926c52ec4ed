"""The result of `arena tune` as text, with drawings of how each value moved."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from arena.authoring.output import TUNING_DRAWING
from arena.authoring.tuning.result import TuningResult
from arena.reports.comparison import forfeit_lines, write_comparison_reports
from arena.reports.sections import Section, Table
from arena.reports.table import terminal_table
from arena.text import printable, shorten

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "12345678"
_COLUMNS = 30
_LEFT, _WIDTH, _TOP, _HEIGHT, _ROW = 90, 600, 34, 110, 180
_PLAIN_WORD = re.compile(r"[A-Za-z_][\w.-]*|-?[0-9]+(\.[0-9]+)?")


def render_tuning(result: TuningResult, unicode: bool = True) -> str:
    """A finished tuning, for a terminal. Without `unicode`, digits stand for the bars."""
    section = tuning_section(result, unicode)
    assert section.table
    lines = [terminal_table(*section.table), "", *map(printable, section.sentences), section.quote]
    return "\n".join(lines).rstrip("\n")


def tuning_section(result: TuningResult, unicode: bool = True) -> Section:
    """The values and what was gained, with the forfeits, the warnings and the line for a file as the quote."""
    bars = _BARS if unicode else _ASCII_BARS
    rows = [
        [one.name, one.range_text, one.text(one.start), one.text(value), _sparkline(_shares(result, place), bars)]
        for place, (one, value) in enumerate(zip(result.parameters, result.values, strict=True))
    ]
    headers = ["parameter", "range", "start", "tuned", f"over {result.search_games:,} games"]
    lines = [*forfeit_lines(result.comparison), *(printable(f"Warning: {one}", lines=True) for one in result.warnings)]
    if result.gained:
        params = ", ".join(f"{_yaml_word(name)}: {_yaml_word(text)}" for name, text in result.all_params)
        lines += ["", "For the bot's entry in a tournament file:", f"  params: {{{params}}}"]
    return Section(table=Table(headers, rows, "lrrrl"), sentences=result.reasons, quote="\n".join(lines))


def write_tuning_reports(result: TuningResult, folder: Path) -> None:
    """Write the drawing, and the reports of the final comparison, in the tuning's output folder."""
    (folder / TUNING_DRAWING).write_text(tuning_svg(result), encoding="utf-8")
    write_comparison_reports(folder)


def tuning_svg(result: TuningResult) -> str:
    """A chart for each parameter: its value over the games of the search, and a dashed line at the result."""
    size = {"width": str(_LEFT + _WIDTH + 30), "height": str(_ROW * len(result.parameters))}
    svg = Element("svg", size, xmlns="http://www.w3.org/2000/svg", style="font: 13px sans-serif; fill: #222")
    SubElement(svg, "title").text = printable(f"How the parameters of {result.bot} moved")
    SubElement(svg, "rect", size, fill="#fff")
    for place, (one, value) in enumerate(zip(result.parameters, result.values, strict=True)):
        chart = SubElement(svg, "g", transform=f"translate({_LEFT} {_TOP + _ROW * place})")
        SubElement(chart, "rect", width=str(_WIDTH), height=str(_HEIGHT), fill="#f3f4f6")
        level = f"{_HEIGHT * (1 - one.share(value)):.1f}"
        SubElement(chart, "path", d=f"M0 {level}H{_WIDTH}", style="stroke: #666; stroke-dasharray: 4")
        points = [
            f"{_WIDTH * games / result.search_games:.1f},{_HEIGHT * (1 - share):.1f}"
            for (games, _), share in zip(result.path, _shares(result, place), strict=True)
        ]
        SubElement(chart, "polyline", points=" ".join(points), style="fill: none; stroke: #2563eb; stroke-width: 2")
        for text, x, y, anchor in (
            (f"{shorten(one.name)}: from {one.text(one.start)} to {one.text(value)}", 0, -10, "start"),
            (one.text(one.high), -8, 10, "end"),
            (one.text(one.low), -8, _HEIGHT, "end"),
            ("0", 0, _HEIGHT + 18, "start"),
            (f"{result.search_games:,} games", _WIDTH, _HEIGHT + 18, "end"),
        ):
            SubElement(chart, "text", {"x": str(x), "y": str(y), "text-anchor": anchor}).text = text
    return tostring(svg, encoding="unicode") + "\n"


def _shares(result: TuningResult, place: int) -> list[float]:
    return [result.parameters[place].share(values[place]) for _, values in result.path]


def _sparkline(shares: Sequence[float], bars: str) -> str:
    shown = [shares[round(column * (len(shares) - 1) / (_COLUMNS - 1))] for column in range(_COLUMNS)]
    return "".join(bars[min(int(share * len(bars)), len(bars) - 1)] for share in shown)


def _yaml_word(text: str) -> str:
    return text if _PLAIN_WORD.fullmatch(text) else json.dumps(text, ensure_ascii=False)
