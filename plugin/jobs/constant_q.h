// JOB_CONSTANT_Q: one frame's FFT, and a sparse kernel that turns its bins into points.
//
// The kernel travels among the batch's samples, since it depends on the sample rate.
// shaders/constant_q.comp mirrors these layouts, and those of constant_q_kernel.h.
#pragma once

#include <stdint.h>

enum {
  CONSTANT_Q_LEAST_SIZE = 256,
  CONSTANT_Q_MOST_SIZE = 1024,
  CONSTANT_Q_MAX_POINTS = 600, ///< The finest resolution has 3.1 octaves in its lowest job
};

/// A stereo job gives these one after the other; a mono one gives one plane.
typedef enum { PLANE_LEFT, PLANE_RIGHT, PLANE_MID, PLANE_SIDE, PLANE_COUNT } Plane;

/// Each result is a point's power: |Σ bin · tap / length|².
typedef struct {
  uint32_t kernel;      ///< Where it starts in Batch.samples; even
  uint32_t length;      ///< Samples in the frame: a power of two up to the job's size
  uint32_t point_count; ///< In each plane; a multiple of KERNEL_LANES
} ConstantQParameters;
