"""The commands that compute odds and play no tournament."""

import typer

from holdem_lab.cli.casino import casino
from holdem_lab.cli.equity import equity
from holdem_lab.cli.preflop import preflop
from holdem_lab.cli.pushfold import pushfold

commands = typer.Typer()
commands.command(epilog="Example: holdem-lab preflop --opponents 1,3 --out table.csv --plot grid.png")(preflop)
commands.command(epilog='Example: holdem-lab equity AhKh "QQ+,AKs:0.5" --board 2h7h9c')(equity)
commands.command(epilog="Example: holdem-lab pushfold --stacks 10,20,30 --payouts 50,30,20 --plot ranges.png")(pushfold)
commands.command(epilog="Example: holdem-lab casino --rounds 100000 --strategy pairs")(casino)
