// Added to a shader, with calls from scripts/lib/spirv_logging.py, for races.c to read.
//
// The results buffer is made longer. After the results comes a row for each invocation,
// which ends at the first zero.

const uint LOG_START = 1 << 20, LOG_LENGTH = 1 << 24;
const uint LOG_READ = 1, LOG_WRITE = 2, LOG_BARRIER = 3;

// clang-format off
layout(binding = 3, std430) buffer AccessLog { uint access_log[]; };
// clang-format on

uint logged_count = 0;

void log_access(const uint what, const uint first_word, const uint words) {
  const uint row_length =
      LOG_LENGTH / (gl_NumWorkGroups.x * gl_NumWorkGroups.y * gl_WorkGroupSize.x);
  const uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  const uint row = group * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
  access_log[LOG_START + row * row_length + min(logged_count++, row_length - 1)] =
      what | first_word << 2 | words << 16;
}
