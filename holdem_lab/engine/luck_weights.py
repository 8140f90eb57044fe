"""How much of each luck term is taken off a result.

Any weights leave a result unbiased, because every term has mean zero. These were fitted once, to remove the most
variance, by `experiments/fit_luck_weights.py`. They live apart from the compiled code, which does not need them.
"""

import numpy as np

LUCK_WEIGHTS = np.array([0.991, 1.096, 1.185, 1.197, 0.64, 0.515, 0.118, 1.078, 0.106, 0.574])
