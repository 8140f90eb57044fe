import io
import zipfile

import numpy as np
import pytest

from holdem_lab.support.archives import ArchiveFormat, arrays_in
from holdem_lab.support.errors import InputError

TABLE = ArchiveFormat("holdem-lab table", 1, "a table", 10_000)


def forged(descr, shape, data=b""):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": descr, "fortran_order": False, "shape": shape})
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("rows.npy", header.getvalue() + data)
    return file.getvalue()


def test_an_honest_header_is_read():
    assert arrays_in(forged("|u1", (2, 2), b"\1\2\3\4"), 1_000)["rows"].tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "header",
    [
        ("<f8", (10**30,)),
        ("<f8", (2**32, 2**32)),
        ("<f8", (10**12, 0)),
        ("<U0", (10**12,)),
        ("|u1", (-2, -2), b"1234"),
        ("|u1", (2,), b"1234"),
        ("|u1", (1,) * 99, b"1"),
        ("<U1", (), b"\xff" * 4),
        ("|O", (1,), b"12345678"),
        ("nonsense", (1,)),
    ],
)
def test_an_absurd_header_is_damage(header):
    with pytest.raises(InputError, match="is damaged"):
        arrays_in(forged(*header), 1_000)


def test_a_save_replaces_only_a_file_of_its_own_format(tmp_path):
    for rows in ([1], [2]):
        TABLE.save(tmp_path / "table.npz", TABLE.packed({"rows": rows}))
        assert np.load(io.BytesIO((tmp_path / "table.npz").read_bytes()))["rows"].tolist() == rows
    np.savez(tmp_path / "data.npz", format="mine")
    np.savez(tmp_path / "bot.npz", format="holdem-lab learned bot")
    (tmp_path / "text.npz").write_text('{"format": "holdem-lab table"}')
    for path in (tmp_path / name for name in ("data.npz", "bot.npz", "text.npz")):
        before = path.read_bytes()
        with pytest.raises(InputError, match="holds something other than a table"):
            TABLE.save(path, TABLE.packed({}))
        assert path.read_bytes() == before
