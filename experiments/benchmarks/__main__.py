"""Times the package, and its peers in the same run. It needs the `bench` extra.

Run: python -m experiments.benchmarks [GROUP ...]
"""

import argparse
from importlib import import_module

from experiments.benchmarks.timing import figure

_USUAL = (
    "tournaments",
    "matches",
    "kernels",
    "starting",
    "open_engine",
    "pypokerengine_players",
    "mathematics",
    "push_fold",
    "situations",
    "replays",
    "forks",
    "keeping",
    "guests",
    "solving",
    "environments",
    "fitting",
    "review",
    "site_hands",
    "release",
)
GROUPS = (*_USUAL, "learning", "scale", "hot_spots")  # two are long, and the last needs `perf`


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", help=f"from {', '.join(GROUPS)}; by default all but the last three")
    groups = parser.parse_args().groups or _USUAL
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"no group is called {unknown.pop()}")
    print("| Measure | Median | Target |\n| --- | --- | --- |")
    for group in groups:
        for measure in import_module(f"experiments.benchmarks.{group}").measures():
            print(f"| {measure.name} | {figure(measure.value)} {measure.unit} | {measure.target} |", flush=True)


if __name__ == "__main__":
    main()
