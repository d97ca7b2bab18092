#include "plugin/lv2/subscribers.h"
#include "tests/support/draft.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

#include <stdlib.h>

enum { RATE = 1000, LEASE_SAMPLES = 2 * RATE };

static Subscribers subscribers;
static ViewState view;

/// In a buffer that ends `cut_bytes` short, as does the size that the sequence states.
static Requests receive(const LV2_Atom* atom, uint32_t cut_bytes) {
  struct {
    LV2_Atom_Sequence sequence;
    int64_t time;
    uint8_t body[1024];
  } whole = {.sequence.atom = {16 + lv2_atom_total_size(atom) - cut_bytes, uris.atom_Sequence}};
  memcpy(whole.body, atom, lv2_atom_total_size(atom));
  const size_t size = lv2_atom_total_size(&whole.sequence.atom);
  LV2_Atom_Sequence* const control = memcpy(malloc(size), &whole, size);
  view_state_init(&view, map);
  const Requests requests = subscribers_receive(&subscribers, &view, &uris, control, RATE);
  free(control);
  return requests;
}

static bool ask(LV2_URID type, int32_t client, uint32_t cut_bytes) {
  Draft draft;
  draft_begin(&draft, map, type);
  draft_int(&draft, uris.hs_client, client);
  return receive(&draft.atom, cut_bytes).subscribed;
}

TEST(a_lease_runs_out_unless_it_is_renewed) {
  subscribers = (Subscribers){0};
  assert_true(ask(uris.hs_Subscribe, 1, 0) && ask(uris.hs_Subscribe, 2, 0));
  subscribers_age(&subscribers, LEASE_SAMPLES - 1);
  assert_true(ask(uris.hs_Subscribe, 2, 0));
  assert_int_equal(subscribers.count, 2);
  subscribers_age(&subscribers, 1);
  assert_int_equal(subscribers.count, 1);
  subscribers_age(&subscribers, UINT32_MAX);
  assert_int_equal(subscribers.count, 0);
}

TEST(a_window_ends_only_its_own_lease) {
  subscribers = (Subscribers){0};
  for (int32_t client = 0; client < 3 * MAX_SUBSCRIBERS; ++client) {
    ask(uris.hs_Subscribe, client, 0);
  }
  assert_int_equal(subscribers.count, MAX_SUBSCRIBERS);
  ask(uris.hs_Unsubscribe, -1, 0);
  assert_int_equal(subscribers.count, MAX_SUBSCRIBERS);
  ask(uris.hs_Unsubscribe, 0, 0);
  ask(uris.hs_Unsubscribe, 0, 0);
  assert_int_equal(subscribers.count, MAX_SUBSCRIBERS - 1);
}

TEST(malformed_requests_are_ignored) {
  subscribers = (Subscribers){0};
  for (uint32_t cut_bytes = 1; cut_bytes <= 56; ++cut_bytes) {
    assert_false(ask(uris.hs_Subscribe, 1, cut_bytes));
  }
  assert_false(ask(uris.hs_Pitch, 1, 0));
  Draft draft;
  draft_begin(&draft, map, uris.hs_Subscribe);
  draft_float(&draft, uris.hs_client, 1);
  assert_false(receive(&draft.atom, 0).subscribed);
  assert_false(subscribers_receive(&subscribers, &view, &uris, NULL, RATE).subscribed);
  assert_int_equal(subscribers.count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_lease_runs_out_unless_it_is_renewed),
      cmocka_unit_test(a_window_ends_only_its_own_lease),
      cmocka_unit_test(malformed_requests_are_ignored),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
