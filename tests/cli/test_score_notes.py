"""The scorer of notes and chords."""
import subprocess
import unittest
from pathlib import Path

import numpy as np
from command import ROOT, CommandTest, voice

A3, C_SHARP4, E4 = 220, 277.18, 329.63


class ScorerTest(CommandTest):
    def score(self, samples, kind, text, *options, encoding="utf-8"):
        Path("set").mkdir(exist_ok=True)
        self.write("set/-a b.wav", samples)
        Path(f"set/-a b.{kind}.csv").write_text(text, encoding)
        return subprocess.run([ROOT / "scripts" / "score-notes", "set", *options], text=True,
                              capture_output=True, env=self.environment)

    def scores(self, *arguments, **options):
        done = self.score(*arguments, **options)
        self.assertEqual(done.stderr, "")
        return [float(cell) for cell in done.stdout.splitlines()[1].split()[:-1]]

    def test_scores_notes_from_labels_as_a_spreadsheet_saves_them(self):
        # Of four notes, one is labelled right, one half as long, one a tone out and one not at all.
        phrase = np.concatenate([voice(hz) for hz in (A3, C_SHARP4, E4, A3)])
        labels = "Take 1\r\n\r\nMIDI;Onset (s);Offset\r\n61;1;1,5\r\n57;0;1\r\n66;2;3\r\n"
        np.testing.assert_allclose(self.scores(phrase, "notes", labels, encoding="utf-16"),
                                   [400 / 7, 200 / 7, 300 / 6.5], atol=1)

    def test_scores_the_time_that_is_major_or_minor(self):
        chord = sum(voice(hz, 4) for hz in (A3, C_SHARP4, E4)) / 3
        labels = "1,2,A:7\n2,2.5,A:min\n2.5,3.5,A:dim\n"
        self.assertEqual(self.scores(chord, "chords", labels, "--chords"), [66.7])

    def test_names_what_is_wrong(self):
        for text, cause in ("0,1,57\n1,2,220\n", "notes.csv:2"), ("500,900,57\n", "seconds"):
            done = self.score(voice(), "notes", text)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
