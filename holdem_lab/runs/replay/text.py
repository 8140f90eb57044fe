"""Lays a hand's lines out for a terminal."""

from collections.abc import Iterable

from holdem_lab.runs.replay.story import Line

_WORDS_WIDTH = 24


def spaced(cards: str) -> list[str]:
    return [cards[start : start + 2] for start in range(0, len(cards), 2)]


def name_width(labels: Iterable[str]) -> int:
    return max(map(len, labels))


def line_text(line: Line, width: int) -> str:
    words = "  ".join(filter(None, [line.what, " ".join(spaced(line.cards))]))
    if not line.who:
        return f"  {words}"
    equity = "" if line.equity is None else f"equity {line.equity:4.0%}"
    price = "" if line.price is None else f"price {line.price:3.0%}"
    text = f"    {line.who:<{width}}  {words:<{_WORDS_WIDTH}} {equity:<11}  {price:<9}  {line.reason or ''}".rstrip()
    thought, choices, remark, _ = line.thought
    figures = ", ".join(f"{name} {figure}" for name, figure, _ in choices)
    asides = filter(None, [f"{thought}: {figures}" if choices else thought, remark and f"» {remark}"])
    return f"\n{'':{width + 8}}".join([text, *asides])
