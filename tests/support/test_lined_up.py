import numpy as np

from holdem_lab.support.compiling.layout import lined_up, lined_up_zeros


def test_every_long_field_of_every_record_starts_a_cache_line():
    kind = lined_up([("flag", np.bool_), ("count", np.int64), ("first", np.uint16, 33), ("second", np.uint16, 32)])
    for count in range(1, 9):
        records = lined_up_zeros(count, kind)
        assert not any(records.tobytes())
        assert {records[name][row].ctypes.data % 64 for name in ("first", "second") for row in range(count)} == {0}
