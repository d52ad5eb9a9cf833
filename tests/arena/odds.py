"""The chances behind simulated matches."""

import numpy as np


def pair_odds(win, draw, bias=0.0):
    """The chances of 0 to 4 half-points, where the opening favours one colour by `bias`."""
    loss = 1 - win - draw
    return np.convolve([loss - bias, draw, win + bias], [loss + bias, draw, win - bias])
