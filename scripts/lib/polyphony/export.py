"""Writes the weights as the C sources include them."""
import textwrap
from pathlib import Path

import numpy as np

from .network import LAYERS, Weights

STEPS_IN_ONE = 2048  # As POLY_WEIGHT_STEP has it
FILES = {"plugin/jobs/polyphony_weights.inc": [f"layer{n}" for n in range(len(LAYERS))],
         "plugin/voices/memory_weights.inc": ["enter", "recur", "leave"]}


def export(weights: Weights, root: Path) -> None:
    """Each matrix follows its biases, with the weights of one input side by side."""
    for path, names in FILES.items():
        lines = ["// Made by scripts/train-polyphony."]
        for name in names:
            values = np.hstack([weights[f"{name}_bias"], weights[name]]).T.ravel() * STEPS_IN_ONE
            if not abs(values).max() < 2 ** 15 - 1:
                raise ValueError(f"a weight of {name} does not fit 16 bits")
            text = " ".join(f"{round(value)}," for value in values)
            lines += [f"// {name}", *textwrap.wrap(text, 100, break_on_hyphens=False)]
        (root / path).write_text("\n".join(lines) + "\n")
