"""Writes the demo's phrase to a WAV file: plucked notes, a sung vibrato and a sweep."""
import math
import struct
import sys
import wave
from typing import Callable

RATE = 48000
Curve = Callable[[float], float]


def hz_of(note: float) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


def sound(seconds: float, note_at: Curve, gain: Callable[[int, float, float], float],
          harmonics: int) -> list[float]:
    """`gain` takes a harmonic's number, its frequency and the time."""
    samples, phase = [], 0.0
    for index in range(round(seconds * RATE)):
        time = index / RATE
        hz = hz_of(note_at(time))
        phase += 2 * math.pi * hz / RATE
        fade = min(1, time / 0.005, (seconds - time) / 0.04)
        samples.append(fade * sum(gain(h, h * hz, time) * math.sin(h * phase)
                                  for h in range(1, harmonics + 1)))
    return samples


def pluck(note: float) -> list[float]:
    return sound(0.45, lambda _: note, lambda h, _, t: 0.3 / h * math.exp(-t * (2 + h)), 14)


def vibrato(note: float) -> list[float]:
    def vowel(harmonic: int, hz: float, time: float) -> float:
        formants = sum(1 / (1 + ((hz - centre) / 150) ** 2) for centre in (800, 1200, 2800))
        return min(1, time / 0.1) * (0.2 + 0.3 * formants) / harmonic

    return sound(2.2, lambda t: note + 0.5 * min(1, t) * math.sin(2 * math.pi * 5.5 * t), vowel, 14)


def sweep(low_note: float, high_note: float) -> list[float]:
    return sound(2, lambda t: low_note + (high_note - low_note) * t / 2, lambda h, *_: 0.3 / h, 3)


def main(path: str) -> None:
    rest = [0.0] * (RATE // 8)
    plucks = [sample for note in (45, 52, 57, 61, 64) for sample in pluck(note)]
    samples = rest + plucks + rest + vibrato(69) + rest + sweep(36, 96) + rest
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(32767 * x) for x in samples)))


if __name__ == "__main__":
    main(sys.argv[1])
