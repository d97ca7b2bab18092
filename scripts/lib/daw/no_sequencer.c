// Preloaded into Qtractor, which will not start without ALSA's sequencer. This one has no clients
// and no events, and agrees to all else.

#define ANSWER(name, result)                                                                       \
  int snd_seq_##name(void) {                                                                       \
    return result;                                                                                 \
  }
#define AGREE(name) ANSWER(name, 0)
#define FIND_NONE(name) ANSWER(name, -1)

int snd_seq_open(void** sequencer) {
  static long unused[1024];
  *sequencer = unused;
  return 0;
}

// clang-format off
AGREE(close) AGREE(client_id) AGREE(set_client_name)
AGREE(poll_descriptors) AGREE(poll_descriptors_count)
AGREE(alloc_queue) AGREE(free_queue) AGREE(control_queue) AGREE(get_queue_status)
AGREE(get_queue_tempo) AGREE(set_queue_tempo) AGREE(set_queue_timer)
AGREE(create_simple_port) AGREE(delete_simple_port) AGREE(get_port_info) AGREE(set_port_info)
AGREE(subscribe_port) AGREE(unsubscribe_port)
AGREE(event_output) AGREE(event_output_direct) AGREE(drain_output) AGREE(drop_output)
AGREE(event_input_pending) AGREE(drop_input) AGREE(remove_events)

FIND_NONE(event_input) FIND_NONE(get_any_client_info) FIND_NONE(get_any_port_info)
FIND_NONE(query_next_client) FIND_NONE(query_next_port) FIND_NONE(query_port_subscribers)
    // clang-format on
