// JOB_CONSTANT_Q: one frame's FFT, and a sparse kernel that turns its bins into points.
//
// The kernel travels among the batch's samples, since it depends on the sample rate. It starts with
// a KernelBlock for each KERNEL_LANES points. shaders/constant_q.comp mirrors these layouts.
#pragma once

#include <stdint.h>

enum {
  CONSTANT_Q_LEAST_SIZE = 256,
  CONSTANT_Q_MOST_SIZE = 1024,
  CONSTANT_Q_MAX_POINTS = 600, ///< The finest resolution has 3.1 octaves in its lowest job
  KERNEL_LANES = 8, ///< Neighbouring points share most of their bins, so they fill a vector
};

/// Whole numbers, kept as floats like all else among the samples.
typedef struct {
  float first_bin; ///< At least 1. Bins past half the length are the mirror images of those below
  float tap_count;
  float first_tap; ///< In floats from the kernel's start
  float unused;
} KernelBlock;

/// What one bin is multiplied by, for each of a block's points.
typedef struct {
  float re[KERNEL_LANES];
  float im[KERNEL_LANES];
} KernelTap;

/// A stereo job gives these one after the other; a mono one gives one plane.
typedef enum { PLANE_LEFT, PLANE_RIGHT, PLANE_MID, PLANE_SIDE, PLANE_COUNT } Plane;

/// Each result is a point's power: |Σ bin · tap / length|².
typedef struct {
  uint32_t kernel;      ///< Where it starts in Batch.samples; even
  uint32_t length;      ///< Samples in the frame: a power of two up to the job's size
  uint32_t point_count; ///< In each plane; a multiple of KERNEL_LANES
} ConstantQParameters;
