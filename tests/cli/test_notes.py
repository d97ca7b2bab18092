"""Notes and chords, in each of the files that hold them."""
import csv
import io
import unittest
from pathlib import Path

import mido
import numpy as np
from command import CommandTest, noise

RATE = 16000


def pluck(note, seconds):
    time = np.arange(round(seconds * RATE)) / RATE
    hz = 440 * 2 ** ((note - 69) / 12)
    partials = sum(np.sin(2 * np.pi * k * hz * time) / k for k in range(1, 9))
    return 0.15 * partials * np.exp(-2 * time) * np.clip((seconds - time) / 0.01, 0, 1)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def column(rows, name):
    return [float(row[name]) for row in rows]


class Notes(CommandTest):
    def test_every_file_holds_the_notes_that_were_played(self):
        played = [52, 52, 61, 64.3]
        audio = np.concatenate([np.zeros(RATE), *(pluck(note, 0.3) for note in played)])[:-800]
        self.write("a.wav", audio, RATE)
        facts = self.summary("--start", "0.5", "--notes", "out/", "--midi", "out/",
                             "--labels", "out/", "a.wav")
        rows = rows_of(Path(facts["notes_csv"]).read_text())
        np.testing.assert_allclose(column(rows, "midi"), played, atol=0.05)
        np.testing.assert_allclose(column(rows, "onset"), [1, 1.3, 1.6, 1.9], atol=0.025)
        self.assertAlmostEqual(column(rows, "offset")[-1], 2.14, delta=0.0101)
        self.assertEqual([row["name"] for row in rows], ["E3", "E3", "C#4", "E4"])
        self.assertEqual(Path("out/a.labels.txt").read_text(),
                         "".join(f"{r['onset']}\t{r['offset']}\t{r['name']}\n" for r in rows))

        messages = list(mido.MidiFile("out/a.mid"))
        starts = [(message.note, time) for message, time in
                  zip(messages, np.cumsum([message.time for message in messages]))
                  if message.type == "note_on" and message.velocity]
        np.testing.assert_allclose(starts, np.c_[np.round(played), column(rows, "onset")],
                                   atol=0.002)
        self.assertEqual([note["note"] for note in facts["notes"]], [52, 61, 64])

    def test_chords_cover_the_file_and_their_notes_come_in_order(self):
        chords = ((48, 52, 55), (45, 60, 64))
        self.write("a.wav", np.concatenate([np.zeros(RATE // 2), *(
            sum(pluck(note, 1) for note in chord) for chord in chords)]), RATE)
        facts = self.summary("--chords", "chords", "--notes", "notes", "a.wav")
        rows = rows_of(Path("chords").read_text())
        self.assertEqual([row["chord"] for row in rows], ["N", "C:maj", "A:min"])
        self.assertEqual([0, *column(rows, "end")], [*column(rows, "start"), 2.5])
        onsets = column(rows_of(Path("notes").read_text()), "onset")
        self.assertEqual(onsets, sorted(onsets))
        self.assertCountEqual([note["note"] for note in facts["notes"]], sum(chords, ()))

    def test_silence_and_noise_have_no_notes(self):
        self.write("a.wav", np.append(np.zeros(RATE), noise(RATE)), RATE)
        self.assertEqual(self.text("--notes", "-", "a.wav"), "onset,offset,midi,name,velocity\n")
        self.assertEqual(self.text("--chords", "-", "a.wav"),
                         "start,end,chord\n0.000000,2.000000,N\n")


if __name__ == "__main__":
    unittest.main()
