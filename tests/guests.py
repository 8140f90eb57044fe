"""One small logic as a function, an async function and a program, for the tests of guests."""

import asyncio
import sys
import textwrap
import uuid
from contextlib import suppress

import psutil

import holdem_lab as hl

SHORT = hl.Rules(stack=200, hands_per_level=3)
LOGIC = """
def logic(spot):
    if spot["can_raise"] and spot["seed"] % 4 == 0:
        return {"action": "raise", "amount": min(spot["min_raise_to"] + spot["pot"], spot["max_raise_to"])}
    return {"action": "call" if spot["to_call"] <= spot["big_blind"] or "A" in spot["cards"] else "fold"}
"""
exec(LOGIC, _defined := {})
logic = _defined["logic"]


def plain(view, rng):
    answer = logic(view.to_dict() | {"seed": int(rng.integers(2**31))})
    return hl.Choice(answer["action"], answer.get("amount", 0))


async def awaited(view, rng):
    await asyncio.sleep(0.001 * (view.hand % 2))
    choice = plain(view, rng)
    return f"I raise to {choice.amount:,}." if choice.amount else choice.action


def command(folder, on_act="pass", on_line="pass", before="pass"):
    """A program that plays `logic`, after running `on_line` for each message and `on_act` for each question."""
    (path := folder / f"{uuid.uuid4().hex}.py").write_text(
        f"import json, os, subprocess, sys, time\n{LOGIC}\n{before}\nfor line in sys.stdin:\n"
        f"    message = json.loads(line)\n{textwrap.indent(on_line, '    ')}\n    if message['type'] == 'act':\n"
        f"{textwrap.indent(on_act, ' ' * 8)}\n        print(json.dumps(logic(message)), flush=True)\n"
    )
    return [sys.executable, "-I", "-S", str(path)]


def running(folder):
    """The processes whose command names a file in `folder`."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found += [process] * any(word.startswith(f"{folder}/") for word in process.cmdline())
    return found


def play(bot, **options):
    options = {"tournaments": 4, "log": "actions", "jobs": 1, "rules": SHORT} | options
    return hl.simulate({"mine": bot, "loose": "random", "tight": "dara"}, **options)


def counts(result):
    return dict(zip(result.faults["kind"], result.faults["count"], strict=True))
