"""The `holdem-lab simulate` or `match` command that plays a run again, and whatever else that needs."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.odds.tables.preflop_table import checked_preflop_table
from holdem_lab.runs.source import Source
from holdem_lab.runs.storage.manifest import BotRecord
from holdem_lab.runs.storage.recipe import kind_of, new_manifest
from holdem_lab.runs.storage.stored import Stored


@dataclass(frozen=True)
class Rerun:
    command: str  # empty when there is none
    caveats: tuple[str, ...]


def rerun(source: Source) -> Rerun:
    if source.rules is None:
        return Rerun("", ("These hands were imported, so no command plays them again.",))
    # A manifest describes even a run that this release cannot play, or whose Python bots are not at hand.
    held = len(source.numbers)
    manifest = source.manifest if isinstance(source, Stored) else new_manifest(source.playable_setup(), held)

    bots = [_bot_argument(bot, list(source.names)) for bot in manifest.bots]
    caveats = [caveat for _, caveat in bots if caveat]
    words = ["holdem-lab", "match" if manifest.rotations else "simulate", *(argument for argument, _ in bots)]
    if manifest.rotations:
        size, luck = (
            ["--hands", str(manifest.tournaments * source.rules.max_hands)],
            ["--no-luck"] * (not manifest.luck),
        )
    else:
        size, luck = ["--tournaments", str(manifest.tournaments)], ["--luck"] * manifest.luck
    words += [*size, "--seed", str(manifest.seed), "--log", manifest.log, *luck]
    words += _rule_options(source.rules, len(bots))
    if manifest.preflop_table != checked_preflop_table(None).reset_index().to_dict("list"):
        words += ["--preflop-table", "preflop.csv"]
        caveats.append("The bots played from another preflop table than the shipped one. Save it as preflop.csv first.")
    if held < manifest.tournaments:
        caveats.append(f"The command plays all {manifest.tournaments:,} tournaments; this page covers {held:,}.")
    if manifest.behaviour_version != BEHAVIOUR_VERSION:
        caveats.append(
            f"The command needs {manifest.written_by}, with behaviour version {manifest.behaviour_version}. In version "
            f"{BEHAVIOUR_VERSION} the same seed plays differently, and a shipped profile may have other numbers."
        )
    return Rerun(shlex.join(words), tuple(dict.fromkeys(caveats)))


def _bot_argument(bot: BotRecord, names: list[str]) -> tuple[str, str]:
    spares = (f"bot{spare}" for spare in count(names.index(bot.name) + 1, len(names)))
    return kind_of(bot).typed(bot.name, bot.content, next(spare for spare in spares if spare not in names))


def _rule_options(rules: Rules, bot_count: int) -> Iterator[str]:
    usual = Rules(seats=bot_count if rules.seats == bot_count else None, reset_stacks=rules.reset_stacks)
    changed = {name for name, value in rules if value != getattr(usual, name)}
    if rules.reset_stacks:
        changed |= {"reset_stacks", "stack"}  # `match` has another default for the stack
    if changed & (blinds := {"small_blind", "big_blind"}):
        changed |= blinds  # one given alone would set the other
    for name, value in rules:
        if name in changed:
            yield "--" + name.replace("_", "-")
            if name == "stack" and isinstance(value, tuple):
                yield "/".join(map(str, value))  # with commas, 500,500 could be one number
            elif not isinstance(value, bool):
                yield rule_text(value)


def rule_text(value: object) -> str:
    """A rule's value as its option takes it: 1500, 65,35 or 10/20/0,25/50/5."""
    if isinstance(value, tuple):
        return ",".join("/".join(map(str, item)) if isinstance(item, tuple) else rule_text(item) for item in value)
    return str(value).removesuffix(".0")
