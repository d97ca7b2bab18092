#include "plugin/protocol/message_table.h"

// clang-format off
#define TERM(name) offsetof(Uris, hs_##name)
#define KEY(type, name, member) {FIELD_##type, TERM(name), offsetof(Message, member), false}
#define MAYBE(type, name, member) {FIELD_##type, TERM(name), offsetof(Message, member), true}

#define FRAME_KEYS \
  KEY(LONG, position, frame.position), KEY(FLOAT, sampleRate, frame.sample_rate), \
  KEY(INT, fftSize, frame.fft_size), KEY(INT, first, frame.first)
#define DISPLAY_KEYS \
  KEY(LONG, position, display.position), KEY(FLOAT, sampleRate, display.sample_rate), \
  KEY(INT, span, display.span)
#define DISPLAY(name) {TERM(name), DELIVERY_DISPLAY, {DISPLAY_KEYS, KEY(BYTES, value, display.bytes)}}

const MessageInfo MESSAGES[MESSAGE_TYPE_COUNT] = {
  [MESSAGE_SPECTRUM] = {TERM(Spectrum), DELIVERY_SLICED, {
    FRAME_KEYS, KEY(FLOATS, magnitude, frame.planes[0]), MAYBE(FLOATS, phase, frame.planes[1]),
    MAYBE(FLOATS, binFrequency, frame.planes[2]), MAYBE(FLOATS, binTime, frame.planes[3])}},
  [MESSAGE_AUTOCORRELATION] = {TERM(Autocorrelation), DELIVERY_SLICED, {
    FRAME_KEYS, KEY(FLOATS, value, frame.planes[0])}},
  [MESSAGE_PITCH] = {TERM(Pitch), DELIVERY_WHOLE, {
    KEY(LONG, position, pitch.position), KEY(FLOAT, frequency, pitch.hz), KEY(FLOAT, clarity, pitch.clarity)}},
  [MESSAGE_STATUS] = {TERM(Status), DELIVERY_WHOLE, {
    KEY(STRING, device, status.device), KEY(STRING, reason, status.reason)}},
  [MESSAGE_CONSTANT_Q] = {TERM(ConstantQ), DELIVERY_WHOLE, {
    KEY(LONG, position, constant_q.position), KEY(FLOAT, lowest, constant_q.lowest_hz),
    KEY(INT, perOctave, constant_q.per_octave), KEY(FLOATS, magnitude, constant_q.magnitude_db)}},
  [MESSAGE_TRACK] = {TERM(Track), DELIVERY_WHOLE, {
    KEY(INT, id, track.id), KEY(STRING, name, track.name), KEY(FLOAT, lowest, track.lowest_hz),
    KEY(INT, perOctave, track.per_octave), KEY(FLOATS, magnitude, track.magnitude_db),
    KEY(FLOATS, masking, track.masking)}},
  [MESSAGE_NOTE] = {TERM(Note), DELIVERY_URGENT, {
    KEY(INT, id, note.id), KEY(LONG, position, note.position), KEY(FLOAT, note, note.note),
    KEY(INT, velocity, note.velocity), MAYBE(LONG, end, note.end)}},
  [MESSAGE_CHORD] = {TERM(Chord), DELIVERY_URGENT, {
    KEY(LONG, position, chord.position), KEY(STRING, name, chord.name)}},
  [MESSAGE_GLIDE] = {TERM(Glide), DELIVERY_URGENT, {
    KEY(INT, id, glide.id), KEY(FLOAT, note, glide.note), KEY(FLOAT, value, glide.pitch)}},

  [MESSAGE_COLUMN] = {TERM(Column), DELIVERY_DISPLAY, {
    DISPLAY_KEYS, KEY(INT, fftSize, display.fft_size), KEY(BYTES, cells, display.bytes)}},
  [MESSAGE_LAG_CURVE] = DISPLAY(LagCurve),
  [MESSAGE_CONSTANT_Q_COLUMN] = DISPLAY(ConstantQColumn),
  [MESSAGE_CURVES] = DISPLAY(Curves),
  [MESSAGE_MIX] = DISPLAY(Mix),
  [MESSAGE_STRINGS] = DISPLAY(Strings),
  [MESSAGE_SCOPE] = DISPLAY(Scope),
  [MESSAGE_LEVELS] = {TERM(Levels), DELIVERY_DISPLAY, {
    KEY(LONG, position, levels.position), KEY(FLOAT, peak, levels.peak_db),
    KEY(FLOAT, momentary, levels.momentary_lufs), KEY(FLOAT, shortTerm, levels.short_lufs),
    KEY(FLOAT, integrated, levels.integrated_lufs), KEY(FLOAT, range, levels.range_lu),
    KEY(FLOAT, truePeak, levels.true_peak_db), KEY(FLOAT, seconds, levels.seconds), KEY(INT, skipped, levels.skipped)}},
  [MESSAGE_TRANSPORT] = {TERM(Transport), DELIVERY_DISPLAY, {
    KEY(LONG, position, transport.position), KEY(FLOAT, sampleRate, transport.sample_rate),
    KEY(INT, flags, transport.flags), KEY(INT, jumps, transport.jumps), KEY(LONG, frame, transport.frame),
    KEY(FLOAT, speed, transport.speed), KEY(LONG, bar, transport.bar), KEY(FLOAT, barBeat, transport.bar_beat),
    KEY(FLOAT, beatsPerBar, transport.beats_per_bar), KEY(FLOAT, beatUnit, transport.beat_unit),
    KEY(FLOAT, beatsPerMinute, transport.beats_per_minute)}},
  [MESSAGE_IDENTITY] = {TERM(Identity), DELIVERY_DISPLAY, {
    KEY(INT, id, identity.id), KEY(STRING, name, identity.name), KEY(INT, serial, identity.serial)}},
  [MESSAGE_VIEW] = {TERM(View), .delivery = DELIVERY_DISPLAY},
  [MESSAGE_ATTACHMENT] = {TERM(Attachment), DELIVERY_DISPLAY, {
    KEY(INT, slot, attachment.slot), KEY(BYTES, value, attachment.bytes)}},

  [MESSAGE_SUBSCRIBE] = {TERM(Subscribe), DELIVERY_WHOLE, {
    KEY(INT, client, subscription.client), MAYBE(INT, feeds, subscription.feeds),
    MAYBE(BYTES, tracks, subscription.tracks), MAYBE(FLOATS, strings, subscription.strings_hz),
    MAYBE(STRING, title, subscription.title)}},
  [MESSAGE_UNSUBSCRIBE] = {TERM(Unsubscribe), DELIVERY_WHOLE, {KEY(INT, client, subscription.client)}},
};
// clang-format on
