// What both passes of JOB_POLYPHONY know of plugin/jobs/polyphony.h.

const uint HOP = 320;
const uint VIEW_COUNT = 5;
const uint KEYS = 80;
const uint ROWS = 96;
const uint ROW_POINTS = 3;
const uint VIEW_POINTS = ROWS * ROW_POINTS; // Scratch holds their power, view after view

// The fields of a PolyTable
const uint TAPERS = 0, CENTRES = 2 * SIZE, WEIGHTS = CENTRES + VIEW_POINTS;
