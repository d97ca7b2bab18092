#include "cli/input/ogg_extent.h"

#include "cli/report.h"

#include <ogg/ogg.h>

enum { READ_BYTES = 1 << 16 };

typedef struct {
  ByteSource* source;
  int64_t read, limit;
  int64_t passed; ///< Where the last page ended
  ogg_sync_state sync;
} Pages;

/// Passes over whatever fails its checksum. False at the end.
static bool next_page(Pages* pages, ogg_page* page) {
  for (;;) {
    const long step = ogg_sync_pageseek(&pages->sync, page);
    pages->passed += step < 0 ? -step : step;
    if (step > 0) {
      return true;
    }
    if (step < 0) {
      continue;
    }
    const int64_t left = pages->limit - pages->read;
    char* const buffer = or_exit(ogg_sync_buffer(&pages->sync, READ_BYTES));
    const size_t got = byte_source_read(pages->source, pages->read, buffer,
                                        left < READ_BYTES ? (size_t)left : READ_BYTES);
    ogg_sync_wrote(&pages->sync, (long)got);
    pages->read += (int64_t)got;
    if (!got) { // A page that is cut off may hide whole ones, of a stream that was joined to it
      if (pages->passed + 1 >= pages->limit) {
        return false;
      }
      ogg_sync_reset(&pages->sync);
      pages->read = ++pages->passed;
    }
  }
}

OggExtent find_ogg_extent(ByteSource* source, int64_t start, int64_t limit) {
  OggExtent extent = {.end = start, .damage_granule = -1};
  Pages pages = {source, .read = start, .limit = limit, .passed = start};
  ogg_sync_init(&pages.sync);
  int64_t granule = 0;
  for (ogg_page page; !extent.has_ending && next_page(&pages, &page);) {
    const int64_t page_start = pages.passed - page.header_len - page.body_len;
    if (page_start > start && ogg_page_bos(&page)) {
      extent.meets_another = true;
      break;
    }
    if (page_start > extent.end && extent.damage_granule < 0) {
      extent.damage_granule = granule;
    }
    granule = ogg_page_granulepos(&page) < 0 ? granule : ogg_page_granulepos(&page);
    extent.end = pages.passed;
    extent.has_ending = ogg_page_eos(&page);
  }
  ogg_sync_clear(&pages.sync);
  return extent;
}
