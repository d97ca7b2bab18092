// The FrameParameters of plugin/jobs/frame.h, and the table of plugin/jobs/tapered.h.

const uint TAPER_FORMS = 3;

uint taper_start(Job job, uint form) {
  return job.table + (job.parameters[0] * TAPER_FORMS + form) * SIZE;
}

float bin_hz(Job job) {
  return uintBitsToFloat(job.parameters[1]);
}

uint quant_bits(Job job) {
  return job.parameters[2];
}
