"""What all parts of the polyphony network's training agree on."""
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Random = np.random.Generator

RATE = 16000
SCENE_SECONDS = 8


def hz_of(midi: Any) -> Any:
    return 440 * 2 ** ((midi - 69) / 12)


def gain_of(decibels: Any) -> Any:
    return 10 ** (decibels / 20)


def spread(random: Random, least: float, most: float) -> float:
    """A value that is as likely in each octave of the range."""
    return float(np.exp(random.uniform(np.log(least), np.log(most))))


def pick(random: Random, choices: Any) -> Any:
    return choices[random.integers(len(choices))]


def noise(random: Random, samples: int) -> Array:
    return random.standard_normal(samples, np.float32)


def rms(sound: Array) -> float:
    return float(np.sqrt(np.mean(sound * sound))) + 1e-9
