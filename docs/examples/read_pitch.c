// Prints the pitch track of raw mono float samples at 48 kHz on standard input.
//
//   cc read_pitch.c -o read_pitch $(pkg-config --cflags --libs lilv-0)
//   ffmpeg -v error -i take.wav -ac 1 -ar 48000 -f f32le - | ./read_pitch
#include <lilv/lilv.h>
#include <lv2/atom/util.h>

#include <stdio.h>
#include <string.h>

#define HS "urn:hopscope:"

enum { RATE = 48000, BLOCK = 1024, MAX_PORTS = 256, MAX_URIS = 256, MAX_URI_SIZE = 256 };

static LilvWorld* world;
static const LilvPlugin* plugin;

static LV2_URID map_uri(LV2_URID_Map_Handle handle, const char* uri) {
  static char uris[MAX_URIS][MAX_URI_SIZE];
  (void)handle;
  for (LV2_URID i = 0; i < MAX_URIS; ++i) {
    if (!uris[i][0]) {
      snprintf(uris[i], MAX_URI_SIZE, "%s", uri);
    }
    if (strcmp(uris[i], uri) == 0) {
      return i + 1;
    }
  }
  return 0;
}

static uint32_t port_index(const char* symbol) {
  LilvNode* const node = lilv_new_string(world, symbol);
  const uint32_t index = lilv_port_get_index(plugin, lilv_plugin_get_port_by_symbol(plugin, node));
  lilv_node_free(node);
  return index;
}

static void print_pitches(const LV2_Atom_Sequence* notify) {
  LV2_ATOM_SEQUENCE_FOREACH(notify, event) {
    const LV2_Atom_Object* const object = (const LV2_Atom_Object*)&event->body;
    if (object->body.otype == map_uri(NULL, HS "Pitch")) {
      const LV2_Atom_Long* position = NULL;
      const LV2_Atom_Float* frequency = NULL;
      lv2_atom_object_get(object, map_uri(NULL, HS "position"), &position,
                          map_uri(NULL, HS "frequency"), &frequency, 0);
      if (position && frequency) {
        printf("%.3f %.2f\n", (double)position->body / RATE, frequency->body);
      }
    }
  }
}

int main(void) {
  world = lilv_world_new();
  lilv_world_load_all(world);
  LilvNode* const uri = lilv_new_uri(world, HS "mono");
  plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), uri);
  lilv_node_free(uri);
  LV2_URID_Map map = {NULL, map_uri};
  const LV2_Feature* const features[] = {&(LV2_Feature){LV2_URID__map, &map}, NULL};
  LilvInstance* const instance = plugin ? lilv_plugin_instantiate(plugin, RATE, features) : NULL;
  if (!instance) {
    fputs("Hopscope is not installed, or not on LV2_PATH\n", stderr);
    return 1;
  }

  static float controls[MAX_PORTS];
  static float audio[BLOCK];
  static LV2_Atom_Sequence notify[65536 / sizeof(LV2_Atom_Sequence)];
  lilv_plugin_get_port_ranges_float(plugin, NULL, NULL, controls);
  for (uint32_t port = 0; port < lilv_plugin_get_num_ports(plugin); ++port) {
    lilv_instance_connect_port(instance, port, &controls[port]);
  }
  lilv_instance_connect_port(instance, port_index("in"), audio);
  lilv_instance_connect_port(instance, port_index("out"), audio);
  lilv_instance_connect_port(instance, port_index("control"), NULL);
  lilv_instance_connect_port(instance, port_index("notify"), notify);
  controls[port_index("send_pitch")] = 1;
  controls[port_index("freewheel")] = 1; // run() then waits for its results

  lilv_instance_activate(instance);
  for (size_t count = 0; (count = fread(audio, sizeof *audio, BLOCK, stdin)) > 0;) {
    notify->atom = (LV2_Atom){sizeof notify - sizeof(LV2_Atom), map_uri(NULL, LV2_ATOM__Chunk)};
    lilv_instance_run(instance, (uint32_t)count);
    print_pitches(notify);
  }
  lilv_instance_deactivate(instance);
  lilv_instance_free(instance);
  lilv_world_free(world);
  return 0;
}
