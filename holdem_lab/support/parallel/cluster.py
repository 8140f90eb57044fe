"""Connects to a Dask scheduler, so that `Workers` use its cluster."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread
from typing import Any

from holdem_lab.support.errors import InputError, shown

CONNECT_SECONDS = 5


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Inside the block, `Workers` use the Dask scheduler at `address`. None changes nothing."""
    if address is None:
        yield
        return
    from joblib import parallel_config

    with _connected(address.strip()) as client, parallel_config(backend="dask", client=client):
        yield


def _connected(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise InputError('scheduler: Dask is not installed; install the extra "holdem-lab[dask]"') from None
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise InputError(f"scheduler: {shown(address)} is not an address such as tcp://HOST:8786")
    outcome: Future[Any] = Future()

    def connect() -> None:
        try:
            outcome.set_result(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            outcome.set_exception(error)

    # Dask's own timeout leaves out its handshake, so it would wait for ever on a port that is open but silent.
    Thread(target=connect, daemon=True).start()
    try:
        return outcome.result(timeout=1.5 * CONNECT_SECONDS)
    except Exception as error:
        raise InputError(
            f"scheduler: no Dask scheduler could be reached at {shown(address)} ({str(error) or 'no answer'}); "
            "check the address, and that `dask scheduler` is running there"
        ) from None
