"""What a move can be expected to score, from 0 to 1, for all that its maker knows."""

import numpy as np

from outflank.core.concurrency.workers import NEVER_STOP
from outflank.native.random import new_generator
from outflank.stratego.engine.agent import SearchContext
from outflank.stratego.engine.rollout.simulation import Rollouts, roll_out
from outflank.stratego.view import View


def expected_score(real: SearchContext, view: View, code: int, armies: int, seed: int) -> float:
    """Average the value network over some armies that are drawn from the belief in `real`.

    The network counts a draw against both sides. So it is asked for the enemy's value after the
    move and for ours after the reply, and in their difference a draw is half a point.
    """
    rollouts, actor, generator = Rollouts.new(), SearchContext(real.agent), new_generator(seed)
    log, codes = np.concatenate([view.log, np.zeros(2, np.int32)]), np.array([code], np.int32)
    setting = rollouts, actor.scratch, real.scratch, real.agent.parameters, view.state, log, codes
    values = np.empty((armies, 2, 1))
    for army, side in np.ndindex(armies, 2):
        roll_out(*setting, 1 + side, generator, NEVER_STOP.address, values[army, side])
    theirs, ours = values.mean(axis=(0, 2))
    return round(0.5 + float(ours - theirs) / 4, 3)
