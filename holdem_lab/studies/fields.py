"""Several fields in one study, each with a name for its rows."""

from collections.abc import Iterable, Mapping

from holdem_lab.bots.lineup import is_one_bot, lineup
from holdem_lab.bots.policy import Bots, Policy
from holdem_lab.support.errors import InputError, is_listed, shown

FIVE = "five"  # the usual field, for commands and files, which have no None
MAX_FIELDS = 20

Fields = Iterable[Bots | None] | Mapping[str, Bots | None]


def in_order(fields: Mapping[str, Bots]) -> list[dict[str, Bots]]:
    """For an experiment file. TOML puts a table's longer entries last, but keeps the order of a list."""
    return [{name: bots} for name, bots in fields.items()]


def named_fields(given: object, argument: str) -> dict[str, tuple[Policy, ...]]:
    """`given` lists fields, or maps names to them. A listed one is named after its bots, as in "ada+cleo"."""
    if is_one_bot(given) or isinstance(given, set | frozenset) or not is_listed(given):
        example = '["five", "blueprint", ["ada", "cleo"]]'
        raise InputError(f"{argument}: must be a list of fields, such as {example}, not {shown(given)}")
    entries = list(given.items()) if isinstance(given, Mapping) else [(None, each) for each in given]
    if not 1 <= len(entries) <= MAX_FIELDS:
        raise InputError(f"{argument}: name 1 to {MAX_FIELDS} fields, not {len(entries)}")
    fields = {}
    for number, (name, field) in enumerate(entries):
        where = f"{argument}[{number if name is None else shown(name)}]"
        bots = lineup(None if isinstance(field, str) and field == FIVE else field, where)
        if name is None:
            name = FIVE if bots == lineup(None) else "+".join(each.name for each in bots)
        elif not isinstance(name, str):
            raise InputError(f"{where}: a field's name must be text")
        if name in fields:
            raise InputError(f"{argument}: {shown(name)} is given twice; if they differ, pass a dict of fields by name")
        fields[name] = bots
    return fields
