"""Spoils a recording in the ways that real ones are. The same name gives the same noise."""
import io
import zlib

import numpy as np
import soundfile
from lib.labels import Signal, Track

# What is added, in dB under the level of the pitched frames
ADDED_DB = {"white": 10, "pink": 15, "rumble": 15, "hum": 25}
RATES = {"16k": 16000, "20k": 20000}
# Seconds to fall by 60 dB, and dB under the direct sound
ROOMS = {"reverb": (0.5, 10), "hall": (1.2, 4)}
DEGRADATIONS = [*ADDED_DB, *RATES, *ROOMS, "telephone", "mp3", "quiet"]

TELEPHONE_HZ = (300, 3400)
QUIET_DB = 15


def gain(decibels_down: float) -> float:
    return float(10 ** (-decibels_down / 20))


def rms(samples: Signal) -> float:
    return float(np.sqrt(np.mean(samples**2))) if len(samples) else 0


def interference(kind: str, white: Signal, rate: int) -> Signal:
    if kind == "white":
        return white
    if kind == "hum":
        angle = 2 * np.pi * 50 * np.arange(len(white)) / rate
        made = np.sum([np.sin(harmonic * angle) / harmonic for harmonic in range(1, 6)], axis=0)
    else:
        hz = np.maximum(np.fft.rfftfreq(len(white), 1 / rate), 1)
        slope = hz**-0.5 if kind == "pink" else 1 / (1 + (hz / 90) ** 2)
        made = np.fft.irfft(np.fft.rfft(white) * slope * (hz > 20), len(white))
    return np.array(made / rms(made))


def reverberated(samples: Signal, rate: int, room: str, random: np.random.Generator) -> Signal:
    seconds, decibels_down = ROOMS[room]
    length = round(seconds * rate)
    response = random.standard_normal(length) * np.logspace(0, -3, length)
    response[:rate // 125] = 0  # The first reflection comes after 8 ms
    response *= gain(decibels_down) / np.linalg.norm(response)
    size = len(samples) + length
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size), size)
    return np.array(samples + wet[:len(samples)])


def resampled(samples: Signal, rate: int, new_rate: int) -> Signal:
    length = round(len(samples) * new_rate / rate)
    return np.array(np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples))


def through_telephone(samples: Signal, rate: int) -> Signal:
    hz = np.fft.rfftfreq(len(samples), 1 / rate)
    passed = (hz > TELEPHONE_HZ[0]) & (hz < TELEPHONE_HZ[1])
    return np.array(np.fft.irfft(np.fft.rfft(samples) * passed, len(samples)))


def through_mp3(samples: Signal, rate: int) -> Signal:
    encoded = io.BytesIO()
    soundfile.write(encoded, samples, rate, format="MP3")
    encoded.seek(0)
    return np.array(soundfile.read(encoded)[0])


def degraded(kind: str, samples: Signal, rate: int, labels: Track, name: str) -> tuple[Signal, int]:
    random = np.random.default_rng(zlib.crc32(name.encode(errors="replace")))
    if kind in ADDED_DB:
        pitched = np.interp(np.arange(len(samples)) / rate, labels.times, labels.hz > 0) > 0.5
        added = interference(kind, random.standard_normal(len(samples)), rate)
        return samples + gain(ADDED_DB[kind]) * rms(samples[pitched]) * added, rate
    if kind in RATES:
        return resampled(samples, rate, RATES[kind]), RATES[kind]
    if kind in ROOMS:
        return reverberated(samples, rate, kind, random), rate
    if kind == "telephone":
        return through_telephone(samples, rate), rate
    return through_mp3(samples, rate) if kind == "mp3" else samples * gain(QUIET_DB), rate
