"""Undoes what editors and word processors do to YAML. Every line keeps its number."""

import re

LINE_END = re.compile(r"\r\n|\r|\n")

_ODD_SPACES = [0x85, 0xA0, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F]
_NO_WIDTH = [0x200B, 0x2060, 0xFEFF]
_SPACING: dict[int, str | None] = dict.fromkeys(_ODD_SPACES, " ") | dict.fromkeys(_NO_WIDTH)
# Between two letters, a wide space is part of a Japanese or Chinese name.
_WIDE_SPACE = re.compile(r"(?<!\w)\u3000|\u3000(?!\w)")
_SURROGATES = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.I)
_FENCE = re.compile(r"^```\w*+ *$", re.M)
_LONG_DASH = re.compile(r"^([ \t]*+)[–—−•](?=[ \t])", re.M)
_TABBED_INDENT = re.compile(r"^[ -]*+\t[ \t-]*+", re.M)
# A group is repeated atomically, since `(...)*+` is faulty before Python 3.11.5, as on Debian 12.
_VALUE = re.compile(
    r"""
    (?:^|[ ])\#.*                                              # a comment
    | (?P<lead> (?:^|[:-][ ]|[\[{,]) [ ]*+ )                   # where a value may begin
      (?: '(?>(?:[^'\n]|'')*)'
        | "(?>(?:[^"\\\n] | \\[0abtnvfreNLP"/\\ \n] | \\x[0-9A-Fa-f]{2} | \\u[0-9A-Fa-f]{4} | \\U[0-9A-Fa-f]{8})*)"
        | (?: "(?P<backslashed>[^"\n]*+)"
            | [“”„«"](?P<double>[^“”„«»"\n]*+)[“”»"]
            | [‘‚’](?P<single>(?>(?:[^‘‚’\n]|’(?=\w))*))[’‘]
            | (?P<glob>\*[\w-]*+[*./\\?][^\s,\]}]*+)            # YAML would take it for an alias
          ) (?=[ ]*+(?:$|[,\]}:\#]))
      )
    """,
    re.M | re.X,
)


def normalize(text: str, tab_width: int) -> str:
    """Put plain line ends, spaces, dashes and quotes in place of their look-alikes, and spaces for tabs."""
    text = LINE_END.sub("\n", text).translate(_SPACING).removesuffix("\x1a")
    text = _WIDE_SPACE.sub(" ", text)
    text = _LONG_DASH.sub(r"\1-", _FENCE.sub("", text))
    text = _TABBED_INDENT.sub(lambda indent: indent[0].expandtabs(tab_width), text).replace("\t", " ")
    return _VALUE.sub(_requote, text)


def _requote(match: re.Match[str]) -> str:
    if match.lastgroup in (None, "lead"):
        return _SURROGATES.sub(_join_surrogates, match[0]) if match[0].endswith('"') else match[0]
    literal = match[match.lastgroup].replace("'", "''")
    return f"{match['lead']}'{literal}'"


def _join_surrogates(match: re.Match[str]) -> str:
    """Join the two halves in which JSON escapes an emoji, since the YAML parser refuses them."""
    if not match[1]:
        return match[0]
    letter = bytes.fromhex(match[1].lower().replace("\\u", "")).decode("utf-16-be")
    return f"\\U{ord(letter):08x}"
