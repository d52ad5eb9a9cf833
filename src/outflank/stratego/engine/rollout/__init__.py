"""Rollouts: Master plays its best moves on against determinized armies, and sees how they end.

Start with `simulation`. Both sides in it move by the rollout `policy`, and the `value_network`
judges where it stops. `successive_halving` shares the rollouts among the moves, and
`expected_score` turns the shortest ones into `Choice.win`.
"""
