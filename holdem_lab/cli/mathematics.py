"""The commands that compute odds and play no tournament."""

import typer

from holdem_lab.cli.casino import casino
from holdem_lab.cli.equity import equity
from holdem_lab.cli.preflop import preflop
from holdem_lab.cli.pushfold import pushfold

commands = typer.Typer()
commands.command(epilog="Example: holdem-lab preflop --opponents 1,3 --out table.csv --plot grid.png")(preflop)
commands.command(epilog='Example: holdem-lab equity AhKh "QQ+,AKs:0.5" --board 2h7h9c')(equity)
commands.command(epilog="Example: holdem-lab pushfold --depth 10 --ante 0.1 --plot ranges.png")(pushfold)
commands.command(epilog="Example: holdem-lab casino --rounds 100000 --strategy pairs")(casino)
