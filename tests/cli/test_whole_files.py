"""All of a file is read, or a warning says what is not."""
import json
import os
import struct
import unittest
from pathlib import Path

import numpy as np
import soundfile
from command import CommandTest, noise, quantised, tone, wav_bytes

RATE = 16000
AUDIO = quantised(tone(220, 5, 0.3, RATE) + noise(5 * RATE, 0.02), 16)
SAME = ("samples", "peak", "bits", "quant_snr", "warnings")

ID3V1 = b"TAG" + bytes(125)
ID3V2 = b"ID3\3\0\0\0\0\x40\0" + bytes(8192)
APE_ITEM = struct.pack("<II", 6000, 0) + b"Cover\0" + np.random.default_rng(1).bytes(6000)
APE = APE_ITEM + b"APETAGEX" + struct.pack("<IIII8x", 2000, len(APE_ITEM) + 32, 1, 0)


def read(name):
    return Path(name).read_bytes()


def put(name, *parts):
    Path(name).write_bytes(b"".join(parts))
    return name


def spoiled(data, at, size):
    return data[:at] + bytes(size) + data[at + size:]


class WholeFiles(CommandTest):
    def setUp(self):
        super().setUp()
        # libsndfile alone must manage; the tests of ffmpeg say so.
        self.path = self.environment["PATH"]
        self.environment["PATH"] = "/nonexistent"

    def save(self, name, audio=AUDIO, rate=RATE, subtype=None):
        kind = name.split(".")[-1]
        soundfile.write(name, audio, rate, "OPUS" if kind == "opus" else subtype,
                        format="OGG" if kind == "opus" else kind)
        return name

    def piped(self, data, *options):
        return json.loads(self.hopscope("--json", *options, "-", input=data).stdout)

    def assert_same(self, facts, clean, keys=SAME):
        self.assertEqual([facts[key] for key in keys], [clean[key] for key in keys], facts["file"])

    def assert_warned(self, facts, pattern):
        self.assertEqual(len(facts["warnings"]), 1, facts)
        self.assertRegex(facts["warnings"][0], pattern, facts["file"])

    def test_joined_streams_are_all_read(self):
        for kind in ("ogg", "opus", "mp3", "flac", "wav", "aiff", "caf"):
            one = read(self.save(f"a.{kind}", tone(220, 1, rate=RATE)))
            other = read(self.save(f"b.{kind}", tone(330, 2, rate=RATE)))
            joined = put(f"both.{kind}", one, other, ID3V1, ID3V2, one)
            for facts in (self.summary(joined), self.piped(read(joined))):
                self.assertAlmostEqual(facts["duration"], 4, delta=0.2 * (kind == "mp3"), msg=kind)
                self.assertAlmostEqual(facts["high_pitch"], 330, delta=2)
                self.assertEqual(facts["warnings"], [])

    def test_a_change_of_rate_or_channels_keeps_pitch_and_time(self):
        for kind, rate, channels in (("ogg", 44100, 1), ("mp3", 8000, 1), ("flac", RATE, 2)):
            self.save(f"a.{kind}", tone(220, 1, rate=RATE))
            self.save(f"b.{kind}", np.tile(tone(330, 2, rate=rate)[:, None], channels), rate)
            (facts,) = self.summaries(put("both", read(f"a.{kind}"), read(f"b.{kind}"))).values()
            self.assertAlmostEqual(facts["duration"], 3, delta=0.2 * (kind == "mp3") + 1e-3)
            self.assertAlmostEqual(facts["median_pitch"], 330, delta=0.5)
            self.assert_warned(facts, f"{rate} Hz at 1.0" if channels == 1 else "channels")

    def test_a_recording_whose_writer_died_is_read_whole(self):
        names = []
        for kind, subtype in (("wav", "PCM_16"), ("wav", "PCM_24"), ("wav", "FLOAT"),
                              ("rf64", "PCM_16"), ("aiff", "PCM_24"), ("caf", "PCM_16"),
                              ("au", "PCM_16")):
            whole = read(self.save(f"a.{kind}", subtype=subtype))
            header_bytes = len(read(self.save(f"b.{kind}", AUDIO[:0], subtype=subtype)))
            for seconds in (0, 1):
                early = read(self.save(f"b.{kind}", AUDIO[:seconds * RATE], subtype=subtype))
                names.append(put(f"{seconds} {subtype}.{kind}", early[:header_bytes],
                                 whole[header_bytes:]))
        found = self.summaries("--no-pitch", *names, self.save("clean.wav"))
        for name in names:
            self.assert_same(found[name], found["clean.wav"], SAME[:-1])
            self.assert_warned(found[name], f"states only {name[0]}.00 s")
        self.assert_same(self.piped(read("1 PCM_24.wav")), found["1 PCM_24.wav"])
        self.assert_same(self.piped(read("0 PCM_16.wav")), found["clean.wav"])

    def test_packed_samples_past_the_header_are_read_or_counted(self):
        for kind in ("wav", "aiff"):
            whole = read(self.save(f"a.{kind}", subtype="IMA_ADPCM"))
            early = read(self.save(f"b.{kind}", AUDIO[:RATE], subtype="IMA_ADPCM"))
            put(f"died.{kind}", early, whole[len(early):])
        found = self.summaries("--no-pitch", "a.wav", "died.wav", "died.aiff")
        self.assert_same(found["died.wav"], found["a.wav"], ["samples"])
        self.assert_warned(found["died.aiff"], f"^{len(whole) - len(early)} bytes .* unread")

    def test_a_wav_over_4_gib_is_read_to_its_end(self):
        size = (2 ** 32 // (6 * RATE) + 10) * 6 * RATE
        last = np.int32(AUDIO.repeat(2) * 2 ** 31).view("u1").reshape(-1, 4)[:, 1:].tobytes()
        with open("big.wav", "wb") as big:
            big.write(struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", (size + 56) % 2 ** 32, b"WAVEfmt ",
                                  16, 1, 2, RATE, 6 * RATE, 6, 24, b"data", size % 2 ** 32))
            big.seek(44 + size - len(last))
            big.write(last + b"LIST\x0c\0\0\0INFOINAM\0\0\0\0")
        found = self.summaries("--start", str(size // (6 * RATE) - 5), "big.wav")["big.wav"]
        self.assert_same(found, self.summary(self.save("a.wav")), SAME[:-1])

    def test_a_flac_goes_on_after_damage_and_keeps_its_times(self):
        clean = read(self.save("a.flac"))
        random = np.random.default_rng(3)
        places = random.integers(9000, len(clean) - 30000, 12)
        names = [put(f"{at}.flac", spoiled(clean, at, random.choice([3, 20000]))) for at in places]
        found = self.summaries("--no-pitch", *names)
        for at, name in zip(places, names):
            self.assertEqual(found[name]["samples"], len(AUDIO))
            self.assert_warned(found[name], "damaged at")
            self.assertAlmostEqual(float(found[name]["warnings"][0].split()[4]),
                                   5 * at / len(clean), delta=0.3)
        self.assert_same(self.piped(read(names[0])), found[names[0]])

    def test_an_mp3_goes_on_after_damage(self):
        self.environment["PATH"] = self.path
        self.encode(self.save("a.wav"), {"a.mp3": "-b:a 128k", "b.mp3": "-b:a 128k -write_xing 0"})
        names = [put(f"{size}{name}", spoiled(read(name), 40000, size))
                 for name in ("a.mp3", "b.mp3") for size in (700, 4096)]
        for facts in self.summaries("--no-pitch", *names).values():
            self.assertAlmostEqual(facts["duration"], 4.85, delta=0.3)
            self.assertRegex(facts["warnings"][0], r"damaged (at|near) 2\.\d")

    def test_what_no_decoder_takes_is_counted(self):
        junk = np.random.default_rng(4).bytes(30000)
        names = [put(f"b.{kind}", read(self.save(f"a.{kind}")), junk) for kind in ("mp3", "ogg")]
        for facts in self.summaries("--no-pitch", *names).values():
            self.assertEqual(facts["samples"], len(AUDIO))
            self.assert_warned(facts, "^30000 bytes after 5.00 s are unread")
        self.environment["PATH"] = self.path
        self.encode(self.save("a.wav", AUDIO[:RATE]), {"a.m4a": ""})
        put("b.m4a", ID3V2, read("a.m4a"), read("a.m4a"))
        self.assert_warned(self.summaries("b.m4a")["b.m4a"],
                           f"^{len(read('a.m4a'))} bytes are unread")

    def test_a_cut_off_file_is_warned_of_whatever_its_tags(self):
        self.encode(self.save("a.wav"), {"tagged.wav": "-metadata comment=" + "long" * 900,
                                         "a.caf": "", "a.au": "", "adpcm.wav": "-c:a adpcm_ms"})
        names = ["tagged.wav", "a.caf", "a.au", "adpcm.wav", self.save("a.rf64")]
        for name in names:
            os.truncate(name, os.path.getsize(name) // 2)
        for facts in self.summaries("--no-pitch", *names).values():
            self.assertAlmostEqual(facts["duration"], 2.5, delta=0.1)
            self.assert_warned(facts, "cut off")

    def test_a_damaged_ogg_says_where_also_when_only_a_part_is_read(self):
        audio = noise(20 * RATE)
        for kind in ("ogg", "opus"):
            clean = read(self.save(f"a.{kind}", audio))
            name = put(f"b.{kind}", spoiled(clean, len(clean) // 2, 3))
            for options in ([], ["--end", "15"], ["--start", "15"]):
                warning = self.summaries("--no-pitch", *options, name)[name]["warnings"][0]
                self.assertRegex(warning, "^it is damaged at")
                self.assertAlmostEqual(float(warning.split()[4]), 9, delta=1.5)

    def test_what_ffmpeg_leaves_out_is_warned_of(self):
        self.environment["PATH"] = self.path
        self.encode(self.save("a.wav"), {"a.m4a": "", "a.tta": "", "a.wma": "", "a.mp3": "",
                                         "a.oga": "", "a.wv": "", "two.mka": "-map 0 -map 0"})
        m4a = read("a.m4a")
        expected = {put("b.m4a", m4a, ID3V1, m4a): "unread",
                    put("c.m4a", m4a, read("a.mp3")): "unread",
                    put("b.tta", read("a.tta") * 2): "unread",
                    put("b.wma", read("a.wma") * 2): "unread",
                    put("b.wav", read("a.wav"), m4a): "unread",
                    put("c.wav", read("a.wav"), read("a.wv")): "unread",
                    put("b.oga", read("a.oga")[:60000]): "cut off",
                    "two.mka": "first of its 2 audio tracks"}
        for name, facts in self.summaries("--no-pitch", *expected).items():
            self.assertRegex(" ".join(facts["warnings"]), expected[name], name)
        for facts in self.summaries("--no-pitch", "a.m4a", "a.tta", "a.wma", "a.oga").values():
            self.assertEqual(facts["warnings"], [])
        put("d.m4a", spoiled(m4a, len(m4a) // 3, 2000))
        self.assert_warned(self.summaries("--end", "4", "d.m4a")["d.m4a"], "damaged")
        self.assertEqual(self.summary("--end", "4", "a.m4a")["samples"], 4 * RATE)

    def test_a_part_of_a_film_keeps_the_times_of_its_sound(self):
        self.environment["PATH"] = self.path
        self.save("a.wav", np.concatenate([tone(220, 2, rate=RATE), tone(330, 1, rate=RATE)]))
        self.ffmpeg("-f", "lavfi", "-i", "color=s=32x32:d=4:r=5", "-itsoffset", "1", "-i", "a.wav",
                    "-c:v", "ffv1", "-c:a", "flac", "a.mkv")
        facts = self.summary("--start", "2", "--end", "2.8", "a.mkv")
        self.assertAlmostEqual(facts["low_pitch"], 330, delta=1)
        self.assertEqual(facts["samples"], 0.8 * RATE)
        self.assertEqual(self.summary("--end", "2.8", "a.mkv")["samples"], 2.8 * RATE)

    def test_a_w64_ends_with_its_audio(self):
        clean = read(self.save("a.w64"))
        chunk = b"list" + bytes(range(128, 140)) + struct.pack("<Q", 64) + b"\x7f" * 40
        tagged = clean[:16] + struct.pack("<Q", len(clean) + 64) + clean[24:] + chunk
        self.assert_same(self.summary(put("b.w64", tagged)), self.summary("a.w64"))
        self.assertEqual(self.summary(put("c.w64", tagged, clean))["samples"], 2 * len(AUDIO))

    def test_quiet_audio_beside_zero_is_not_taken_for_text(self):
        samples = np.int16(60 + noise(RATE, 8)).tobytes()
        header = read(self.save("a.wav", AUDIO[:0]))
        found = self.summaries(put("died.wav", header, samples))
        self.assertEqual(found["died.wav"]["samples"], RATE)
        self.complains(["--csv", put("take.raw", samples), "a.wav"], "take.raw", status=1)
        self.assertEqual(read("take.raw"), samples)

    def test_the_centre_of_an_aiff_from_ffmpeg_is_found(self):
        self.encode(self.save("a.wav", AUDIO[:RATE]),
                    {f"{layout}.aiff": f"-af pan={layout}|FC=0.5*c0"
                     for layout in ("3.0", "4.0", "5.0", "5.1", "6.1", "7.1")})
        names = list(map(str, Path().glob("*.aiff")))
        for facts in self.summaries("--channel", "centre", *names).values():
            self.assertAlmostEqual(facts["median_pitch"], 220, delta=1)

    def test_tags_change_nothing(self):
        for kind in ("wav", "flac", "ogg", "opus", "mp3", "aiff"):
            clean = read(self.save(f"a.{kind}"))
            names = [put("0", ID3V2, clean), put("1", clean, ID3V1), put("2", clean, APE, ID3V1),
                     put("3", ID3V2, bytes(100), clean),
                     put("4", clean, b"LYRICSBEGINla la la, la la laLYRICSEND", ID3V1)]
            found = self.summaries("--no-pitch", f"a.{kind}", *names)
            for facts in [*map(found.get, names), self.piped(read("2"), "--no-pitch")]:
                with self.subTest(kind):
                    self.assert_same(facts, found[f"a.{kind}"])
                    self.assertEqual(facts["warnings"], [])

    def test_chunks_after_the_audio_are_no_audio(self):
        odd = wav_bytes(AUDIO, RATE) + b"note\3\0\0\0abc\0" + b"id3 \x0a\x20\0\0" + ID3V2
        clean = self.summary(self.write("a.wav", AUDIO, RATE))
        for data in (odd, odd[:-4000], odd + bytes(500)):
            self.assert_same(self.summary(put("b.wav", data)), clean)
            self.assert_same(self.piped(data), clean)

    def test_mp3_inside_wav_is_read_as_the_mp3(self):
        self.encode(self.save("a.wav"), {"b.wav": "-c:a libmp3lame", "b.mp3": "-write_xing 0"})
        found = self.summaries("--no-pitch", "b.wav", "b.mp3")
        self.assert_same(found["b.wav"], found["b.mp3"])
        self.assertEqual(found["b.wav"]["warnings"], [])

    def test_content_counts_before_a_name(self):
        self.environment["PATH"] = self.path
        self.encode(self.save("a.wav"), {"aac.mp3": "-f ipod", "law.au": "-ar 8000 -f mulaw",
                                         "a.gsm": "-ar 8000"})
        soundfile.write("a.vox", tone(220, 5, rate=8000), 8000, "VOX_ADPCM", format="RAW")
        found = self.summaries("aac.mp3", "law.au")
        self.environment["PATH"] = "/nonexistent"
        found.update(self.summaries("a.gsm", "a.vox"))
        for name, facts in found.items():
            self.assertAlmostEqual(facts["duration"], 5, delta=0.1, msg=name)
            self.assertAlmostEqual(facts["median_pitch"], 220, delta=1, msg=name)
            self.assertEqual(facts["warnings"], [])
        for encoding in ("utf-8", "utf-16", "latin-1"):
            self.complains([put("notes.au", ("Très bien, verse two.\n" * 99).encode(encoding))],
                           "text")

    def test_ac3_keeps_its_coded_levels(self):
        self.environment["PATH"] = self.path
        self.encode(self.write("a.wav", tone(440, 0.5)), {"a.ac3": "-b:a 96k"})
        put("b.ac3", with_dynamic_range_word(read("a.ac3")))
        compressed = np.frombuffer(self.ffmpeg("-i", "b.ac3", "-f", "f32le", "-"), "<f4")
        self.assertLess(compressed.max(), 0.3)
        self.assertAlmostEqual(self.summaries("b.ac3")["b.ac3"]["peak"], -6, delta=0.3)


def with_dynamic_range_word(stream):
    """Makes each 384-byte frame of ffmpeg's mono AC-3 ask for 12 dB less, at its padding's cost."""
    flag = 40 + 25 + 2  # After the sync words, the stream's facts, block switch and dither
    bits = np.unpackbits(np.frombuffer(stream, "u1")).reshape(-1, 384 * 8)
    word = np.tile([1, 1, 1, 0, 0, 0, 0, 0, 0], (len(bits), 1))
    return np.packbits(np.hstack([bits[:, :flag], word, bits[:, flag + 1:-8]])).tobytes()


if __name__ == "__main__":
    unittest.main()
