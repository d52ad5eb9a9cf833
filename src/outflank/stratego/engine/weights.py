"""The numbers that training fits, and their file.

The file names each input beside its weights. So the inputs may be declared in any order, and one
that the file lacks has weights of zero.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import BadInput
from outflank.core.files.arrays import Arrays, places_of, reading_arrays, version_of, write_arrays
from outflank.native.types import F32s
from outflank.stratego.engine import format_1, handcrafted
from outflank.stratego.engine.agent import Agent
from outflank.stratego.engine.belief.setup_mixture import SetupMixture
from outflank.stratego.engine.features.belief import BeliefFeatures
from outflank.stratego.engine.features.move import MoveFeatures
from outflank.stratego.engine.features.rows import input_names
from outflank.stratego.engine.features.value import ValueFeatures
from outflank.stratego.engine.mlp import Network, NetworkArray
from outflank.stratego.engine.pipeline import Parameters
from outflank.stratego.engine.terms import TERMS, scaled_terms
from outflank.stratego.formations import HABITS, MERITS, Formations
from outflank.stratego.setup import ARMIES, army_counts

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 2

INPUTS: Mapping[str, Sequence[str]] = {
    "belief_network": input_names(BeliefFeatures),
    "policy_network": input_names(MoveFeatures),
    "value_network": input_names(ValueFeatures),
    "term_scales": list(TERMS),
    **{f"{army}_merits": MERITS for army in ARMIES},
}
HABITS_OF = "classic", "barrage"
"""The armies that have habits of their own. Duel, which few people play, goes by Barrage's."""


class Layer(NamedTuple):
    """A matrix with a row for each input, or a vector with a number for each."""

    part: str
    """The field of `Weights` whose memory it shares."""
    numbers: F32s
    inputs: Sequence[str] | None = None
    """Their names, where those can change. Any further rows are unused."""

    @property
    def used(self) -> int:
        return len(self.numbers if self.inputs is None else self.inputs)


@dataclass(frozen=True)
class Weights:
    """All that `outflank train stratego` fits."""

    belief_network: NetworkArray
    """From `BeliefFeatures` to the log-odds of each rank."""
    policy_network: NetworkArray
    """From `MoveFeatures` to a move's bonus."""
    value_network: NetworkArray
    """From `ValueFeatures` to the expected result."""
    term_scales: F32s
    """For each of `TERMS`, the logarithm of what it is multiplied by."""
    classic_merits: F32s
    """What each of the `MERITS` of a setup adds to the expected result."""
    barrage_merits: F32s
    duel_merits: F32s
    mixture: F32s
    """The `SetupMixture`, flat. It and the habits are fitted to setups, and the rest to games."""
    habits: F32s
    """A row for each of `HABITS_OF`."""

    @classmethod
    def zeros(cls) -> Self:
        networks = Network.array(1), Network.array(1), Network.array(1)
        terms, (classic, barrage, duel) = _zeros(len(TERMS)), _zeros(len(ARMIES), len(MERITS))
        habits = _zeros(len(HABITS_OF), HABITS)
        return cls(*networks, terms, classic, barrage, duel, handcrafted.uniform_mixture(), habits)

    @classmethod
    def untrained(cls) -> Self:
        weights = cls.zeros()
        weights.belief_network[:] = handcrafted.belief_weights(prior=True)
        weights.policy_network[:] = handcrafted.policy_weights()
        weights.value_network[:] = handcrafted.value_weights()
        return weights

    def layers(self) -> dict[str, Layer]:
        """Return all that games teach, under the names that a file gives them."""
        layers = {}
        for part in ("belief_network", "policy_network", "value_network"):
            network = getattr(self, part)[0]
            layers[f"{part}.direct"] = Layer(part, network.direct, INPUTS[part])
            layers[f"{part}.to_hidden"] = Layer(part, network.to_hidden, INPUTS[part])
            layers[f"{part}.from_hidden"] = Layer(part, network.from_hidden.T)
        for part in ("term_scales", *(f"{army}_merits" for army in ARMIES)):
            layers[part] = Layer(part, getattr(self, part), INPUTS[part])
        return layers

    def as_arrays(self) -> dict[str, NDArray[Any]]:
        """Return the layers and the names of their inputs, as a file holds them."""
        layers = {name: it.numbers[: it.used] for name, it in self.layers().items()}
        return layers | {f"{part}.inputs": np.array(names) for part, names in INPUTS.items()}

    @classmethod
    def from_arrays(cls, stored: Arrays) -> Self:
        weights = cls.zeros()
        for name, layer in weights.layers().items():
            rows = stored_rows(stored, layer)
            shape = layer.numbers[rows].shape
            layer.numbers[rows] = np.asarray_chkfinite(stored[name]).reshape(shape)
        return weights

    def save(self, path: Path) -> None:
        fitted: dict[str, NDArray[Any]] = {
            "mixture": self.mixture.astype(np.float16),
            "habits": self.habits,
        }
        write_arrays(path, FORMAT, self.as_arrays() | fitted)

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_arrays(path, BadInput(f"{path} does not hold Master's weights")) as stored:
            weights = cls.from_arrays(arrays := upgraded(stored))
            mixture = np.asarray_chkfinite(arrays["mixture"], np.float32)
            # Format 1 had no habits: its players drew from one generator, whatever they learned.
            habits = shipped().habits if version_of(stored, FORMAT) == 1 else stored["habits"]
            return replace(
                weights,
                mixture=mixture.reshape(weights.mixture.shape),
                habits=np.asarray_chkfinite(habits, np.float32).reshape(weights.habits.shape),
            )

    def agent(
        self,
        belief_network: NetworkArray | None = None,
        *,
        remembers: bool = True,
        determinizes: bool = True,
    ) -> Agent:
        """Return an agent on these weights, or with another belief network and no setup mixture."""
        parameters, mixture = Parameters.new(), None
        if belief_network is None:
            belief_network, mixture = self.belief_network, self.mixture.view(SetupMixture.dtype)[0]
        parameters.belief_network = belief_network[0]
        parameters.policy_network = self.policy_network[0]
        parameters.value_network = self.value_network[0]
        parameters.terms = scaled_terms(self.term_scales)
        parameters.remembers, parameters.determinizes = remembers, determinizes
        return Agent(parameters, mixture)

    def merits(self, army: str) -> F32s:
        return getattr(self, f"{army}_merits")

    def formations(self, army: str) -> Formations:
        """Return the distribution from which a player draws its setups of an army."""
        army_counts(army)
        habits = self.habits[HABITS_OF.index("barrage" if army == "duel" else army)]
        return Formations(army, habits, self.merits(army))


def _zeros(*shape: int) -> F32s:
    return np.zeros(shape, np.float32)


def upgraded(stored: Arrays) -> Arrays:
    """Return the arrays of a weights file or a checkpoint as the latest format has them."""
    return format_1.upgrade(stored) if version_of(stored, FORMAT) == 1 else stored


def stored_rows(stored: Arrays, layer: Layer) -> NDArray[np.intp]:
    """Return the row of a layer to which each of a file's rows belongs."""
    if layer.inputs is None:
        return np.arange(layer.used)
    return places_of(stored[f"{layer.part}.inputs"].tolist(), layer.inputs)


@cache
def shipped() -> Weights:
    """Return the weights in the package."""
    return Weights.load(SHIPPED)
