"""How much of each luck term is taken off a result.

Any weights leave a result unbiased, because every term has mean zero. These were fitted once, to remove the most
variance, by `experiments/scripts/fit_luck_weights.py`.
Forks and environments compile them in; plain tournaments do not.
"""

import numpy as np

LUCK_WEIGHTS = np.array([0.996, 1.069, 1.234, 1.174, 0.645, 0.434, 0.132, 1.153, 0.098, 0.588])
