import numpy as np

from holdem_lab.runs.gathering import Gathering


def test_batches_are_joined_in_order_even_when_the_first_ones_mislead_about_the_size():
    sizes, gathered = [0, 1, 2, 50, 0, 400], Gathering()
    batches = np.split(np.arange(sum(sizes), dtype=np.int32), np.cumsum(sizes)[:-1])
    for done, rows in enumerate(batches, start=1):
        gathered.add({"hands": {"tournament": rows, "board": np.column_stack([rows, -rows])}}, done / len(sizes))
    hands = gathered.take()["hands"]
    assert hands["tournament"].dtype == np.int32
    assert hands["board"].tolist() == [[row, -row] for row in range(453)]
