"""A library's next release may move any private name that is used here. Numba's are in test_kernel.py."""

import sys

import pytest

import holdem_lab as hl
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.settings import Settings


def test_nested_settings_name_their_fault_without_pydantic_s_private_mark(monkeypatch):
    monkeypatch.delattr(Settings.__init__, "__pydantic_base_init__")

    class Inner(Settings):
        size: int

    class Outer(Settings):
        inner: Inner

    assert Outer(inner={"size": 1}).inner.size == 1
    with pytest.raises(hl.InputError, match=r"inner.*size: must be a valid integer"):
        Outer(inner={"size": "large"})


def test_ctrl_c_gets_through_without_joblib_s_private_pool(monkeypatch):
    with pytest.raises(KeyboardInterrupt), Workers(1, processes=True):
        monkeypatch.setitem(sys.modules, "joblib.externals.loky.reusable_executor", None)
        raise KeyboardInterrupt
