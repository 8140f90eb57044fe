"""A command for each study."""

import typer

from holdem_lab.cli.studies import compare, experiment, fitting, leagues, leaks, learning, match, review, tuning

commands = typer.Typer()
for module in (match, compare, tuning, leaks, learning, leagues, fitting, review, experiment):
    commands.add_typer(module.commands)
