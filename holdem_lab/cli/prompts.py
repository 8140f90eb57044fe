"""Asks a person at the terminal. Each question raises EOFError when they quit or the input ends."""

import re
import sys

from holdem_lab.bots.python.choices import CALL, FOLD, Choice, raise_to
from holdem_lab.bots.python.view import View
from holdem_lab.runs.replay.text import spaced

_RAISE = re.compile(r"(?:r|b|raise|bet)? ?(?:to)? ?([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})")


def _answer(prompt: str) -> str:
    print(prompt, end="", flush=True)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except UnicodeDecodeError:
        line = "?\n"
    if not line.endswith("\n") or not sys.stdin.isatty():
        print()  # nothing echoed the end of the line
    words = " ".join(line.lstrip("\ufeff").lower().split())
    if not line or words in ("q", "quit", "exit"):
        raise EOFError
    return words


def ask_which(question: str, *options: str) -> str:
    """One of `options`, each of which its first letter also picks."""
    menu = ", ".join(f"[{option[0]}]{option[1:]}" for option in (*options, "quit"))
    while True:
        words = _answer(f"{question} {menu} > ")
        for option in options:
            if words in (option, option[0], option.replace("-", " ").split()[0], option.replace("-", " ")):
                return option
        print("Type one of the letters in brackets.")


def ask_choice(view: View) -> Choice:
    verb = "[r]aise to" if any(view.bets) or view.to_call else "[b]et"
    options = ["[f]old", f"[c]all {view.to_call:,}" if view.to_call else "[c]heck"]
    if view.can_raise:
        options += [f"{verb} {view.min_raise_to:,}-{view.max_raise_to:,}"] * (view.min_raise_to < view.max_raise_to)
        options.append("[a]ll-in")
    print(f"You hold {' '.join(spaced(view.cards))} and {view.stack:,} chips. The pot is {view.pot:,}.")
    while True:
        meant = _meaning(_answer(f"{', '.join(options)}, [q]uit > "), view)
        if isinstance(meant, Choice):
            return meant
        print(meant)


def _meaning(words: str, view: View) -> Choice | str:
    """The choice, or what is wrong with the words."""
    if words in ("f", "fold"):
        return FOLD
    if words in ("k", "check") and view.to_call:
        return f"You cannot check: it is {view.to_call:,} to call."
    if words in ("c", "call", "k", "check"):
        return CALL
    is_all_in, amount = words in ("a", "all", "all-in", "all in", "allin"), _RAISE.fullmatch(words)
    if is_all_in:
        return raise_to(view.max_raise_to) if view.can_raise else CALL
    if not view.can_raise:
        return "You cannot raise here. Type f or c." if amount else "Type f, c or q."
    if not amount:
        return f"Type f, c, a or q, or the total to bet, such as r {view.min_raise_to}."
    chips = int(amount[1].replace(",", ""))
    if not view.min_raise_to <= chips <= view.max_raise_to:
        return f"The total must be from {view.min_raise_to:,} to {view.max_raise_to:,}."
    return raise_to(chips)
