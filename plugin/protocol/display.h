// Limits of the exchange with a window, which docs/ports.md describes.
#pragma once

enum {
  /// A subscription ends after this much audio, so a window that died costs nothing.
  DISPLAY_LEASE_MS = 2000,
  /// How often a window renews it.
  DISPLAY_RENEW_MS = 400,
  /// The most points that an hs:LagCurve holds.
  DISPLAY_MAX_LAGS = 2048,
  /// The value of an hs:LagCurve point that equals lag 0.
  DISPLAY_LAG_FULL_SCALE = 127,
};
