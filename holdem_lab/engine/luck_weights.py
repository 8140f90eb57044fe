"""How much of each luck term is taken off a result.

Any weights leave a result unbiased, because every term has mean zero. These were fitted once, to remove the most
variance, by `experiments/fit_luck_weights.py`. They live apart from the compiled code, which does not need them.
"""

import numpy as np

LUCK_WEIGHTS = np.array([0.988, 1.079, 1.263, 1.221, 0.67, 0.389, 0.092, 1.216, 0.094, 0.58])
