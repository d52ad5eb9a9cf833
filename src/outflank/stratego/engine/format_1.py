"""Read weights and checkpoints of format 1, which held each part flat and named no input.

`format_1.json` lists the inputs in the order in which that format held them. It never changes,
unless an input is renamed.
"""

import json
from pathlib import Path

import numpy as np

from outflank.core.files.arrays import Arrays
from outflank.stratego.formations import MERITS

_INPUTS = Path(__file__).with_suffix(".json")
_NETWORKS = {"belief_network": "evidence", "policy_network": "instinct", "value_network": "critic"}
_VECTORS = {"term_scales": "leanings", "classic_merits": "places"}
_ROWS, _HIDDEN, _OUTPUTS = 272, 64, 16
_PLACES = 240


def upgrade(stored: Arrays) -> Arrays:
    """Return a file's arrays as format 2 has them."""
    inputs = json.loads(_INPUTS.read_bytes())
    arrays = {f"{part}.inputs": np.array(names) for part, names in inputs.items()}
    for part, old in _NETWORKS.items():
        used = len(inputs[part])
        ends = np.cumsum([_ROWS * _OUTPUTS, _ROWS * _HIDDEN])
        direct, to_hidden, from_hidden = np.split(stored[old], ends)
        arrays[f"{part}.direct"] = direct.reshape(_ROWS, _OUTPUTS)[:used]
        arrays[f"{part}.to_hidden"] = to_hidden.reshape(_ROWS, _HIDDEN)[:used]
        arrays[f"{part}.from_hidden"] = from_hidden.reshape(_OUTPUTS, _HIDDEN).T
        if f"{old} spread" in stored:
            direct, to_hidden, from_hidden = np.split(
                stored[f"{old} spread"], [_ROWS**2, 2 * _ROWS**2]
            )
            arrays[f"{part}.direct.covariance"] = direct.reshape(_ROWS, _ROWS)[:used, :used]
            arrays[f"{part}.to_hidden.covariance"] = to_hidden.reshape(_ROWS, _ROWS)[:used, :used]
            arrays[f"{part}.from_hidden.covariance"] = from_hidden.reshape(_HIDDEN, _HIDDEN)

    # It knew the merits of the classic army's places alone.
    arrays["classic_merits.inputs"] = np.array(MERITS[:_PLACES])
    for part in ("barrage_merits", "duel_merits"):
        arrays |= dict.fromkeys((part, f"{part}.inputs", f"{part}.covariance"), np.zeros(0))

    renamed = _VECTORS | {f"{part}.covariance": f"{old} spread" for part, old in _VECTORS.items()}
    renamed |= {"mixture": "schools"}
    return arrays | {name: stored[old] for name, old in renamed.items() if old in stored}
