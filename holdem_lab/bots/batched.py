"""`batched`: a policy on arrays, such as a trained model, as a kind of bot."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import Parameter, checked_name
from holdem_lab.bots.python.arguments import PythonBot, with_arguments
from holdem_lab.bots.python.choices import Choice
from holdem_lab.bots.python.files import FileBot, failure_text, file_bot, names_python_file, written_bot
from holdem_lab.bots.python.policy import Python, python_name
from holdem_lab.game.menu import MENU, MENU_SIZE
from holdem_lab.support.compiling.streams import random_fraction
from holdem_lab.support.errors import InputError, shown, yes_or_no

_BEST_ON_OFFER = "np.where(masks, scores, -np.inf).argmax(axis=1)"
_CALLED_AS = "policy(observations, masks, randoms)"


def batched(policy: Callable[..., Any], *, equity: bool = True, name: str | None = None) -> "BatchedBot":
    """A bot from `policy(observations, masks, randoms) -> actions`, which is called on hundreds of tables at once.

    Each argument has a row for each decision: the float32 observation of `hl.envs`, whether each of the eight actions
    is on offer, and a number from 0 to 1 to sample with. It returns an unmasked action for each row. Without `equity`,
    observations leave out the costly features. Further keyword arguments of the policy are the bot's parameters.

    >>> import holdem_lab as hl
    >>> def strong_hands(observations, masks, randoms):
    ...     return np.where(masks[:, 0] & (observations[:, 0] < 0.5), 0, 1)  # by equity, fold or else call
    >>> hl.simulate([batched(strong_hands), "ada"], tournaments=20, jobs=1).win_rates()["entries"].tolist()
    [20, 20]
    """
    if not callable(policy) or isinstance(policy, BatchedBot):
        raise InputError(f"policy: must be a function or object that is called as {_CALLED_AS}, not {shown(policy)}")
    if not isinstance(policy, type):
        _check_shape(policy)
    return BatchedBot(policy, yes_or_no("equity", equity), checked_name(python_name(policy) if name is None else name))


class BatchedBot:
    """What `batched` returns. It goes wherever a bot does, and a Python bot may call it with its view."""

    def __init__(self, policy: Callable[..., Any], equity: bool, name: str, /) -> None:
        # By position only, or they would count as the bot's parameters.
        self.policy, self.equity, self.name = policy, equity, name
        if hasattr(policy, "__qualname__"):  # so that a file which it decorates a function of can be found
            self.__module__, self.__qualname__, self.__name__ = policy.__module__, policy.__qualname__, name

    def __call__(self, view: Any, rng: object = None, **arguments: Any) -> Choice:
        menu = view.menu
        masks = np.array([[choice is not None for choice in menu]])
        rows = np.array([view.observation(self.equity)]), masks, np.array([random_fraction(view._question.key, 0)])
        return menu[self.given(arguments).items(*rows, lambda row: f"bot {self.name!r}")[0]]

    def given(self, arguments: Mapping[str, Any]) -> "BatchedBot":
        """With these values of its policy's parameters. A class becomes one of its objects."""
        return BatchedBot(with_arguments(self.policy, arguments), self.equity, self.name)

    def items(
        self,
        observations: NDArray[np.float32],
        masks: NDArray[np.bool_],
        randoms: NDArray[np.float64],
        place: Callable[[int], str],
    ) -> NDArray[np.intp]:
        """The policy's actions, checked. `place` says whose decision a row is, and where."""
        try:
            returned = self.policy(observations, masks.copy(), randoms)
        except (Exception, SystemExit) as error:
            raise InputError(f"{place(0)} raised {failure_text(error)}") from error
        actions = _one_for_each_row(returned, len(masks), place)
        if not (is_action := is_an_item(actions)).all():
            row = int(is_action.argmin())
            raise InputError(f"{place(row)} returned {actions[row]}; an action is a whole number from 0 to 7")
        items = actions.astype(np.intp)
        if not (is_offered := masks[np.arange(len(items)), items]).all():
            row = int(is_offered.argmin())
            raise InputError(
                f"{place(row)} chose action {items[row]} ({MENU[items[row]]}), which is masked; choose among "
                f"{np.flatnonzero(masks[row]).tolist()}, as with {_BEST_ON_OFFER}"
            )
        return items

    def __repr__(self) -> str:
        return f"<Batched bot {self.name}>"


@dataclass(frozen=True)
class Batched(Python):
    """A Python bot whose code takes arrays. It is given, changed, stored and restored as the others are."""

    KIND = "batched"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> Self | None:
        if isinstance(bot, str | PathLike) and names_python_file(str(bot)):
            bot = file_bot(str(bot))
        if isinstance(bot, partial) and isinstance(bot.func, BatchedBot):  # as `bot` hands it out
            found = cls.read(bot.func, bot.keywords | dict(changes))
            return found and found.named(getattr(bot, "name", found.name))
        if isinstance(written := _written(bot), BatchedBot):
            return super().read(bot, changes)
        if _positional(written)[1:3] == ["masks", "randoms"]:
            raise InputError(f"{python_name(written)} is a policy on arrays; make a bot of it with hl.batched(policy)")
        return None

    @cached_property
    def call(self) -> PythonBot:
        if isinstance(self.given, FileBot):
            return super().call
        return partial(self.given, **self.arguments) if self.arguments else self.given

    @cached_property
    def _ready(self) -> BatchedBot:
        try:
            return _written(self.given).given(self.arguments)
        except Exception as error:
            raise self.refusal(f"{self.name} cannot be made: {failure_text(error)}") from error

    @property
    def player(self) -> BatchedBot:
        return self._ready

    def _as_written(self) -> PythonBot:
        return _written(self.given).policy

    def parameters(self) -> dict[str, Parameter]:
        """A Python bot has two arguments before its parameters, and a policy has three."""
        arguments = _positional(self._as_written())[:3]
        return {name: each for name, each in super().parameters().items() if name not in arguments}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        made = super().changed(changes)
        _check_shape(made._ready.policy)
        return made

    def record(self) -> dict[str, Any]:
        """The hash leaves out this package's own code, which a later release may change."""
        from holdem_lab.bots.python.fingerprint import fingerprint

        record = super().record()
        text = [record["sha256"]] if isinstance(self.given, FileBot) else []  # which says nothing of weights it loads
        return record | {"sha256": fingerprint(partial(self._ready.policy, self._ready.equity, *text))}


def is_an_item(actions: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each is a whole number that indexes the menu. NaN is not."""
    in_range = (actions >= 0) & (actions < MENU_SIZE)
    return in_range & (actions == np.floor(actions)) if actions.dtype.kind == "f" else in_range


def _written(bot: Any) -> Any:
    return written_bot(bot) if isinstance(bot, FileBot) else bot


def _positional(policy: Callable[..., Any]) -> list[str]:
    try:
        return [] if isinstance(policy, type) else list(inspect.signature(policy).parameters)
    except (TypeError, ValueError):  # not callable, or written in C
        return []


def _check_shape(policy: Callable[..., Any]) -> None:
    try:
        inspect.signature(policy).bind_partial("observations", "masks", "randoms")
    except ValueError:  # written in C, so only calling it can tell
        return
    except TypeError:
        takes = inspect.signature(policy) if callable(policy) else "no call"
        raise InputError(f"policy: it is called as {_CALLED_AS}, but {python_name(policy)} takes {takes}") from None


def _one_for_each_row(returned: Any, rows: int, place: Callable[[int], str]) -> NDArray[Any]:
    try:
        actions = np.asarray(returned)
    except Exception:  # rows of unequal lengths, or a tensor on another device
        actions = np.asarray(None)
    if actions.dtype.kind in "iuf" and actions.shape == (rows,):
        return actions
    is_array = actions.dtype.kind in "biuf" and actions.ndim
    what = f"{actions.dtype} values of shape {actions.shape}" if is_array else " ".join(shown(returned).split())
    way_out = f"; for scores, take {_BEST_ON_OFFER}" if actions.shape == (rows, MENU_SIZE) else ""
    raise InputError(f"{place(0)} returned {what}, not an action for each row, of shape ({rows},){way_out}")
