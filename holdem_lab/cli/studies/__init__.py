"""A command for each study."""

import typer

from holdem_lab.cli.studies import compare, experiment, fitting, leagues, leaks, learning, match, tuning

commands = typer.Typer()
for module in (match, compare, tuning, leaks, learning, leagues, fitting, experiment):
    commands.add_typer(module.commands)
