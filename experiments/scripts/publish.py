"""Writes a script's results into data/."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).parents[2] / "data"


def publish(name: str, frame: pd.DataFrame) -> None:
    frame.to_csv(DATA / f"{name}.csv", index=False, float_format="%.6g", lineterminator="\n")
    print(f"data/{name}.csv\n{frame.to_string(index=False)}\n", flush=True)
