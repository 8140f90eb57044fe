"""Keeps users' text as text in terminals, notebooks and spreadsheets, and words counts."""

import re
import unicodedata

# HTML classes that stop a notebook from typesetting a name such as $x$ as mathematics.
NO_TYPESETTING = "tex2jax_ignore mathjax_ignore"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Python calls these unprintable, but Persian and Indian scripts, joined emoji and some flags are spelt with them.
_JOINERS = re.compile(r"[\u200c\u200d\U000e0020-\U000e007f]")
_UNSEEN = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def is_printable(text: str) -> bool:
    """Whether `text` has no character that could steer a terminal or break a line."""
    return with_plain_spaces(_JOINERS.sub("", text)).isprintable()


def is_blank(text: str) -> bool:
    return not _JOINERS.sub("", text).strip()


def printable(text: str) -> str:
    """`text` with every character that could steer a terminal written as an escape. Newlines stay."""
    return "".join(
        each if each.isprintable() or each == "\n" or is_printable(each) else each.encode("unicode_escape").decode()
        for each in text
    )


def one_line(text: str) -> str:
    """`printable`, with newlines escaped too."""
    return printable(text).replace("\n", r"\n")


def counted(count: int, noun: str) -> str:
    """Such as "1 hand" or "1,200 hands"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_plain_spaces(text: str) -> str:
    return text if text.isascii() else "".join(" " if unicodedata.category(each) == "Zs" else each for each in text)


def normal_name(name: str) -> str:
    """One spelling for names that look the same: accents composed, plain spaces, and nothing unseen."""
    return unicodedata.normalize("NFC", with_plain_spaces(_UNSEEN.sub("", name))).strip()


def spreadsheet_cell(value: object) -> object:
    """`value`, behind an apostrophe if a spreadsheet would run it as a formula."""
    return "'" + value if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
