"""Keeps users' text as text in terminals and spreadsheets."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """`text` with every character that could steer a terminal written as an escape. Newlines stay."""
    return "".join(
        character if character.isprintable() or character == "\n" else character.encode("unicode_escape").decode()
        for character in text
    )


def spreadsheet_cell(value: object) -> object:
    """`value`, behind an apostrophe if a spreadsheet would run it as a formula."""
    return "'" + value if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
