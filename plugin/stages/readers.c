#include "plugin/stages/readers.h"

#include "plugin/protocol/messages.h"

/// Waking up costs more than the work that a wake-up finds, so each reader gets no more than it
/// can use. Hosts look at ports 30 to 60 times a second, and a window draws at most as often.
#define PORT_SECONDS 0.016
#define WINDOW_SECONDS 0.008
#define MESSAGE_SECONDS 0.004
#define BYPASS_SECONDS 0.05

typedef struct {
  bool is_present;
  StageSet stages;
  MessageSet messages;
  double period_seconds;
} Reader;

Wants readers_want(const Demand* demand) {
  const Settings* const s = &demand->settings;
  const uint32_t feeds = s->wishes.feeds;
  const StageSet pitch = s->track_pitch ? BIT(STAGE_PITCH) : 0;
  // clang-format off
  const Reader readers[] = {
    // Control outputs
    {true,                        BIT(STAGE_METERS) | BIT(STAGE_BITS) | pitch, 0,          PORT_SECONDS},
    {true,                        BIT(STAGE_CORRELATION),     0,                           PORT_SECONDS},
    {s->loudness,                 BIT(STAGE_LOUDNESS),        0,                           PORT_SECONDS},
    // Clients on `notify`
    {s->send_spectrum,            BIT(STAGE_SPECTRA),         BIT(MESSAGE_SPECTRUM),        MESSAGE_SECONDS},
    {s->send_autocorrelation,     BIT(STAGE_AUTOCORRELATION), BIT(MESSAGE_AUTOCORRELATION), MESSAGE_SECONDS},
    {s->send_pitch,               pitch,                      BIT(MESSAGE_PITCH),           MESSAGE_SECONDS},
    // Windows
    {feeds & FEED_COLUMNS,        BIT(STAGE_COLUMNS),         BIT(MESSAGE_COLUMN),          WINDOW_SECONDS},
    {feeds & FEED_LAG_CURVE,      BIT(STAGE_LAG_CURVE),       BIT(MESSAGE_LAG_CURVE),       WINDOW_SECONDS},
    {feeds & FEED_PITCH,          pitch,                      BIT(MESSAGE_PITCH),           WINDOW_SECONDS},
    {feeds & FEED_LEVELS,         BIT(STAGE_LEVELS),          BIT(MESSAGE_LEVELS),          PORT_SECONDS},
    {feeds & FEED_SCOPE,          BIT(STAGE_SCOPE),           BIT(MESSAGE_SCOPE),           PORT_SECONDS},
  };
  // clang-format on

  // Loudness stays through a bypass, to hold its totals.
  Wants wants = {s->loudness ? BIT(STAGE_LOUDNESS) : 0, 0, BYPASS_SECONDS};
  for (size_t i = 0; s->enabled && i < sizeof readers / sizeof *readers; ++i) {
    const Reader* const reader = &readers[i];
    if (reader->is_present && reader->stages) {
      wants.stages |= reader->stages;
      wants.messages |= reader->messages;
      wants.period_seconds = reader->period_seconds < wants.period_seconds ? reader->period_seconds
                                                                           : wants.period_seconds;
    }
  }
  return wants;
}
