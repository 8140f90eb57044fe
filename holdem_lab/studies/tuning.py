"""`Tuning`: the result of `tune`."""

from dataclasses import dataclass

import pandas as pd

from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.studies.comparison import Comparison


@dataclass(frozen=True, repr=False, eq=False)
class Tuning:
    """What a search found.

    - `profile`: the tuned profile. `profile.to_toml(path)` saves it for any command.
    - `history`: by generation, the tournaments used so far, the candidates' mean `prize` with its `se`, and where the
      search then stood in each parameter. These scores come from the search's own seeds, and prove nothing.
    - `holdout`: the tuned profile against the one that it started from, on seeds that the search never saw.
    """

    profile: Profile
    history: pd.DataFrame
    holdout: Comparison

    @property
    def improved(self) -> bool:
        """Whether the holdout shows a gain, with its interval clear of zero."""
        return self.holdout.settled and self.holdout.difference > 0

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        return f"{'A gain' if self.improved else 'No gain was shown'} on unseen seeds. {self.holdout.verdict}"

    def __repr__(self) -> str:
        return self.verdict
