"""Runs the built command in a temporary folder, on generated audio."""
import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("HOPSCOPE_BUILD", ROOT / "build"), "hopscope")
RATE = 48000


def tone(hz, seconds=1.0, level=0.5, rate=RATE):
    return level * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)


def noise(count, level=0.1, seed=1):
    return np.random.default_rng(seed).normal(0, level, count)


def voice(hz=220, seconds=1.0):
    return sum(tone(h * hz, seconds, 0.3 / h) for h in range(1, 6)) + noise(
        round(seconds * RATE), 0.003)


def quantised(samples, bits):
    return np.round(samples * 2.0 ** (bits - 1)) / 2.0 ** (bits - 1)


def wav_bytes(samples, rate=RATE, stated_size=None):
    """A float WAV; channels are the columns."""
    data = np.asarray(samples, "<f4")
    channels = data.shape[1] if data.ndim == 2 else 1
    size = data.nbytes if stated_size is None else stated_size
    return struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", min(36 + size, 0xFFFFFFFF), b"WAVEfmt ", 16, 3,
                       channels, rate, 4 * channels * rate, 4 * channels, 32, b"data",
                       size) + data.tobytes()


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        # Vulkan takes long to start, so only the tests of it load it.
        self.environment = {**os.environ, "HOPSCOPE_DEVICE": "none"}

    def write(self, name, samples, rate=RATE):
        Path(name).write_bytes(wav_bytes(samples, rate))
        return name

    def ffmpeg(self, *arguments):
        return subprocess.check_output(["ffmpeg", "-nostdin", "-v", "fatal", *arguments])

    def encode(self, source, outputs):
        """`outputs` has ffmpeg's options for each name."""
        self.ffmpeg("-i", source, *(word for name, options in outputs.items()
                                    for word in (*options.split(), name)))

    def start(self, *arguments, **options):
        process = subprocess.Popen([PROGRAM, *arguments], env=self.environment, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def hopscope(self, *arguments, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([PROGRAM, *arguments], env=self.environment, timeout=300, **options)
        self.assertEqual(done.returncode, status, (arguments, done.stderr))
        return done

    def text(self, *arguments, **options):
        """What a run with no complaint prints."""
        done = self.hopscope(*arguments, **options)
        self.assertEqual(done.stderr, b"", arguments)
        return done.stdout.decode()

    def summary(self, *arguments, **options):
        return json.loads(self.text("--json", *arguments, **options))

    def summaries(self, *arguments, status=0):
        """By file name. One run for many files keeps the tests quick."""
        done = self.hopscope("--json", *arguments, status=status)
        return {facts["file"]: facts for facts in map(json.loads, done.stdout.splitlines())}

    def complains(self, arguments, *words, status=1, **options):
        """Expects one line on standard error, with all the words."""
        done = self.hopscope(*arguments, status=status, **options)
        self.assertRegex(done.stderr.decode(), r"\Ahopscope: [^\n]+\n\Z")
        for word in words:
            self.assertIn(word, done.stderr.decode())
        return done

    def assert_files(self, *names, folder="."):
        self.assertCountEqual(os.listdir(folder), names)
