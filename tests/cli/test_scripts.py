"""The scorer and the demo's phrase."""
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from command import ROOT, CommandTest, voice

# 200 Hz for a second, then silence. Of ten scored frames, one is an octave out, one claims a pitch
# in the silence, and one denies a pitch in the note.
LABELS = [(0.1, 200), (0.2, 200), (0.3, 205), (0.4, 200), (0.5, 400), (0.6, 0), (0.7, 200),
          (1.0, -1), (1.3, 0), (1.4, 200), (1.5, 0)]
EXPECTED = ["70.0", "10.0", "10.0", "10.0", "10"]


class ScorerTest(CommandTest):
    def score(self, text, *options, encoding="utf-8"):
        Path("set").mkdir(exist_ok=True)
        self.write("set/-a b.wav", np.concatenate([voice(200), np.zeros(48000)]))
        Path("set/-a b.f0.csv").write_text(text, encoding)
        return subprocess.run([ROOT / "scripts" / "score-pitch", "set", *options], text=True,
                              capture_output=True, env=self.environment)

    def assert_scores(self, done):
        self.assertEqual(done.stderr, "")
        self.assertEqual(done.stdout.splitlines()[1].split()[:5], EXPECTED)

    def test_counts_each_outcome(self):
        self.assert_scores(self.score("time,f0\n" + "".join(f"{t},{hz}\n" for t, hz in LABELS)))

    def test_reads_labels_as_tools_and_spreadsheets_save_them(self):
        plain = "".join(f"{t} {hz}\n" for t, hz in reversed(LABELS))
        german = "Take 1\r\n\r\nF0 (Hz);Time;note\r\n" + "".join(
            f"{hz};{t};x\r\n".replace(".", ",") for t, hz in LABELS)
        self.assert_scores(self.score(plain))
        self.assert_scores(self.score(german, encoding="utf-16"))

    def test_mild_degradations_leave_a_clear_note_its_score(self):
        text = "".join(f"{t},{hz}\n" for t, hz in LABELS)
        for kind in ("white", "pink", "16k", "mp3", "quiet"):
            self.assert_scores(self.score(text, "--degrade", kind))

    def test_names_what_is_wrong(self):
        for text, cause in (("0.1,200\n0.2,high\n", "f0.csv:2"), ("0,1,200\n", "f0.csv:1"),
                            ("100,200\n900,200\n", "seconds"), ("time,f0\n", "no rows")):
            done = self.score(text)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)


class PhraseTest(CommandTest):
    def test_the_command_hears_the_notes_that_were_written(self):
        subprocess.run([sys.executable, ROOT / "scripts/lib/phrase.py", "a.wav"], check=True)
        notes = [note["note"] for note in self.summary("a.wav")["notes"]]
        self.assertEqual(notes, [45, 52, 57, 61, 64, 69])


if __name__ == "__main__":
    unittest.main()
