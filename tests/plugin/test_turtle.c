// The Turtle says what the port table says.
#include "tests/plugin/rig.h"

#include <lv2/atom/atom.h>
#include <lv2/port-groups/port-groups.h>
#include <lv2/port-props/port-props.h>
#include <lv2/resize-port/resize-port.h>

enum { MAX_NODES = 4096 };

static LilvNode* made_nodes[MAX_NODES];
static size_t made_count;

static const LilvNode* owned(LilvNode* node) {
  assert_true(made_count < MAX_NODES);
  return made_nodes[made_count++] = node;
}

static const LilvNode* uri(const char* text) {
  return owned(lilv_new_uri(host_world(rig_host()), text));
}

static void free_nodes(void) {
  while (made_count) {
    lilv_node_free(made_nodes[--made_count]);
  }
}

static void assert_choices(const LilvPlugin* plugin, const LilvPort* port, const Range* range) {
  LilvScalePoints* const points = lilv_port_get_scale_points(plugin, port);
  const float span = range->kind == RANGE_POWER_OF_TWO ? log2f(range->maximum / range->minimum)
                                                       : range->maximum - range->minimum;
  assert_near(lilv_scale_points_size(points), span + 1, 0);
  LILV_FOREACH(scale_points, i, points) {
    const float value =
        lilv_node_as_float(lilv_scale_point_get_value(lilv_scale_points_get(points, i)));
    assert_near(range_constrain(range, value), value, 0);
  }
  lilv_scale_points_free(points);
}

static void assert_control(const LilvPlugin* plugin, const LilvPort* port, const PortInfo* info) {
  const Range* const range = &info->range;
  LilvNode* limits[3];
  lilv_port_get_range(plugin, port, &limits[0], &limits[1], &limits[2]);
  if (owned(limits[0]) || info->kind == PORT_KIND_CONTROL_IN) {
    assert_near(lilv_node_as_float(limits[0]), range->fallback, 0);
  }
  assert_near(lilv_node_as_float(owned(limits[1])), range->minimum, 0);
  assert_near(lilv_node_as_float(owned(limits[2])), range->maximum, 0);
  assert_int_equal(lilv_port_has_property(plugin, port, uri(LV2_CORE__toggled)),
                   range->kind == RANGE_TOGGLE);
  assert_int_equal(lilv_port_has_property(plugin, port, uri(LV2_CORE__integer)),
                   range->kind == RANGE_INTEGER || range->kind == RANGE_POWER_OF_TWO);
  if (range->kind == RANGE_POWER_OF_TWO ||
      lilv_port_has_property(plugin, port, uri(LV2_CORE__enumeration))) {
    assert_choices(plugin, port, range);
  }
}

static void assert_port(const LilvPlugin* plugin, const LilvPort* port, const PortInfo* info) {
  static const char* const classes[][2] = {
      [PORT_KIND_ATOM_IN] = {LV2_ATOM__AtomPort, LV2_CORE__InputPort},
      [PORT_KIND_ATOM_OUT] = {LV2_ATOM__AtomPort, LV2_CORE__OutputPort},
      [PORT_KIND_CONTROL_IN] = {LV2_CORE__ControlPort, LV2_CORE__InputPort},
      [PORT_KIND_CONTROL_OUT] = {LV2_CORE__ControlPort, LV2_CORE__OutputPort},
      [PORT_KIND_AUDIO_IN] = {LV2_CORE__AudioPort, LV2_CORE__InputPort},
      [PORT_KIND_AUDIO_OUT] = {LV2_CORE__AudioPort, LV2_CORE__OutputPort}};
  assert_true(lilv_port_is_a(plugin, port, uri(classes[info->kind][0])));
  assert_true(lilv_port_is_a(plugin, port, uri(classes[info->kind][1])));
  if (info->kind >= PORT_KIND_AUDIO_IN) {
    assert_non_null(owned(lilv_port_get(plugin, port, uri(LV2_PORT_GROUPS__group))));
  } else if (info->kind >= PORT_KIND_CONTROL_IN) {
    assert_control(plugin, port, info);
  } else {
    assert_true(lilv_port_has_property(plugin, port, uri(LV2_CORE__connectionOptional)));
  }
}

TEST(every_port_matches_the_table) {
  for (Plugin each = 0; each < PLUGIN_COUNT; ++each) {
    const LilvPlugin* const plugin = host_plugin(rig_host(), each);
    const uint32_t count = port_index(each, PORT_COUNT);
    assert_int_equal(lilv_plugin_get_num_ports(plugin), count);
    for (uint32_t index = 0; index < count; ++index) {
      const LilvPort* const port = lilv_plugin_get_port_by_index(plugin, index);
      const Port id = port_at(each, index);
      assert_int_equal(port_index(each, id), index);
      if (each == PLUGIN_STEREO || (id != PORT_IN_L && id != PORT_OUT_L)) {
        assert_string_equal(lilv_node_as_string(lilv_port_get_symbol(plugin, port)),
                            PORTS[id].symbol);
      }
      assert_port(plugin, port, &PORTS[id]);
      // Scripts reach ports through jalv, which leaves out hidden ones.
      assert_int_equal(lilv_port_has_property(plugin, port, uri(LV2_PORT_PROPS__notOnGUI)),
                       id == PORT_FREEWHEEL || id == PORT_ENABLED);
      assert_true(id < FIRST_OPTIONAL_PORT ||
                  lilv_port_has_property(plugin, port, uri(LV2_CORE__connectionOptional)));
    }
    free_nodes();
  }
}

TEST(hosts_find_what_they_look_for) {
  for (Plugin each = 0; each < PLUGIN_COUNT; ++each) {
    const LilvPlugin* const plugin = host_plugin(rig_host(), each);
    const LilvPort* const freewheel = lilv_plugin_get_port_by_designation(
        plugin, uri(LV2_CORE__InputPort), uri(LV2_CORE__freeWheeling));
    assert_int_equal(lilv_port_get_index(plugin, freewheel), PORT_FREEWHEEL);
    const LilvPort* const notify = lilv_plugin_get_port_by_index(plugin, PORT_NOTIFY);
    assert_true(lilv_node_as_int(owned(
                    lilv_port_get(plugin, notify, uri(LV2_RESIZE_PORT__minimumSize)))) >= 65536);
    LilvNodes* const required = lilv_plugin_get_required_features(plugin);
    assert_int_equal(lilv_nodes_size(required), 0);
    lilv_nodes_free(required);
    assert_true(lilv_world_ask(host_world(rig_host()), lilv_plugin_get_uri(plugin),
                               uri(LILV_NS_RDF "type"), uri(LV2_CORE__AnalyserPlugin)));
    assert_false(lilv_plugin_has_latency(plugin));
    free_nodes();
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(every_port_matches_the_table),
      ON_CPU(hosts_find_what_they_look_for),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
