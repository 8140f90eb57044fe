"""Turns a user's file into text, and reports any guess that this took."""

import codecs

from holdem_lab.support.errors import InputError, shown

_USUAL_ENCODING = "cp1252"
_ASCII = bytes(range(128))
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def checked_encoding(encoding: object) -> str | None:
    if encoding is None:
        return None
    try:
        if isinstance(encoding, str) and "a".encode(encoding):
            return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        pass
    raise InputError(f"encoding: {shown(encoding)} is not known; name one such as utf-8, cp1251, gbk or shift_jis")


def whole_file_encoding(start: bytes, encoding: str | None) -> str | None:
    """That of a file which cannot be judged line by line, such as UTF-16, whose bytes would pass for UTF-8."""
    if start.startswith(_UTF16_MARKS):
        return "utf-16"
    if encoding and (encoding.startswith("iso2022") or _ASCII.decode(encoding, "replace") != _ASCII.decode()):
        return encoding
    return None


def decoded(data: bytes, encoding: str | None, source: object, first_line: int = 1) -> tuple[str, str]:
    """The text, and the first guess if there was any.

    A byte-order mark decides. Without one, `encoding` is for each line that is not UTF-8. Lines are judged one by
    one, since a file that was pasted together from two others may hold both.
    """
    if data.startswith(_UTF16_MARKS):
        return data.decode("utf-16", errors="replace"), ""
    if whole := whole_file_encoding(data, encoding):
        return _strictly(data, whole, f"{source}:"), ""
    data = data.removeprefix(codecs.BOM_UTF8)
    is_utf8_expected = encoding in (None, "utf-8", "utf-8-sig")
    if (data.isascii() or is_utf8_expected) and (text := _as_utf8(data)) is not None:
        return text, ""
    lines, guess = [], ""
    for number, raw in enumerate(data.splitlines(keepends=True), start=first_line):
        if (line := _as_utf8(raw)) is not None:
            if not (guess or is_utf8_expected or raw.isascii()):
                guess = f"line {number} was read as UTF-8, which it fits, and not as {encoding}: {_sample(line)}"
        elif encoding:
            line = _strictly(raw, encoding, f"{source}: line {number}")
        else:
            line = raw.decode(_USUAL_ENCODING, errors="replace")
            guess = guess or f"line {number} is not UTF-8, so its encoding was guessed as cp1252: {_sample(line)}"
        lines.append(line)
    return "".join(lines), guess


def _as_utf8(data: bytes) -> str | None:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def _strictly(data: bytes, encoding: str, subject: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise InputError(f"{subject} is not written in {encoding}; name another encoding") from None


def _sample(line: str) -> str:
    """The part of a line where its encoding shows."""
    first = next((index for index, character in enumerate(line) if not character.isascii()), 0)
    return shown(line[max(first - 20, 0) :].strip())
