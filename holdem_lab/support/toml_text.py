"""Parses TOML as people type and paste it, within a limit on its nesting."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from holdem_lab.support.errors import InputError, shown

MAX_NESTING = 16

# A closing quote is optional and nothing backtracks, so that any text is scanned in one pass.
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#.*"
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_SLIP = re.compile(
    rf"{_STRING_OR_COMMENT}"
    r'|[“”„](?P<double>[^“”"\n]*+)[“”"]'
    r"|[‘’](?P<single>[^‘’'\n]*+)[‘’']"
    r"|(?P<space>[^\S \t\n])"
    r"|(?P<unseen>[\u200b\u200e\u200f\u2060\ufeff])"
    r"|(?P<minus>[−–])"
    r"|(?P<point>(?<![\w.\"'])\.(?=[0-9]))"
    r"|(?P<thousands>=[^\S\n]*+[1-9][0-9]{0,2}(?:,[0-9]{3})++(?=[^\S\n]*(?:[,}#\n]|\Z)))"
)
_PLAIN = {"space": " ", "unseen": "", "minus": "-", "point": "0."}
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


def parse_toml(text: str, parse_float: Callable[[str], Any], first_line: int = 1, mend: bool = True) -> dict[str, Any]:
    """Valid TOML is read as it stands. In any other, slips that have only one meaning are mended first.

    An error leaves the caller to name the file.
    """
    try:
        try:
            return _within_limit(text, parse_float)
        except tomllib.TOMLDecodeError:
            if not mend:
                raise
            text = _SLIP.sub(_mended, text)
            return _within_limit(text, parse_float)
    except InputError:
        raise
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"is not valid TOML: {_explained(str(error), text, first_line)}") from None


def _within_limit(text: str, parse_float: Callable[[str], Any]) -> dict[str, Any]:
    # tomllib's time and memory grow with the square of a dotted key's length.
    bare = re.sub(_STRING_OR_COMMENT, "_", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if _LONG_KEY.search(bare) or max(depths, default=0) > MAX_NESTING:
        raise InputError(f"nests keys, lists or tables deeper than the limit of {MAX_NESTING} levels")
    return tomllib.loads(text, parse_float=parse_float)


def _mended(slip: re.Match[str]) -> str:
    match slip.lastgroup:
        case "double":
            return f'"{slip["double"]}"'
        case "single":
            return f"'{slip['single']}'"
        case "thousands":
            return "= " + slip[0][1:].strip().replace(",", "_")
        case kind:
            return _PLAIN[kind] if kind else slip[0]


def _explained(message: str, text: str, first_line: int) -> str:
    if not (place := _PLACE.fullmatch(message)):
        return message
    lines = text.rstrip().split("\n")
    number = min(int(place[2] or len(lines)), len(lines))
    line, column = lines[number - 1], int(place[3] or 0)
    suspects = [each for each in line[column - 1 : column] if not each.isascii()] or re.findall("[“”„‘’]", line)
    if suspects:
        name = unicodedata.name(suspects[0], "character").lower()
        cause = f"has the {name} {shown(suspects[0])} (U+{ord(suspects[0]):04X}); retype it, or put it in plain quotes"
    elif "\\" in line[:column]:
        cause = "has a backslash, which starts an escape between double quotes; write / in a path, or use single quotes"
    elif column and re.search(r"=\s*[-+]?[0-9]+,[0-9]", line):
        cause = "has a comma in a number; write decimals with a point, as in 0.3, and a list in brackets"
    elif place[2]:
        cause = f"at column {column}: {place[1]}"
    else:
        cause = f"breaks off: {place[1]}"
    return f"line {first_line - 1 + number}, {shown(line.strip())}, {cause}"
