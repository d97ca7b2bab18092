// LeakSanitizer looks for this function. Fontconfig links its patterns by offsets rather than
// pointers, so the few that cairo keeps for the life of the process look lost.

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("default"))) const char* __lsan_default_suppressions(void) {
  return "leak:libfontconfig.so\n";
}
