#include "tests/stand_in/imports.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr): ELF keeps addresses as integers

static uintptr_t dynamic_entry(const struct link_map* map, Elf64_Sxword tag) {
  const Elf64_Dyn* entry = map->l_ld;
  while (entry->d_tag != tag && entry->d_tag != DT_NULL) {
    ++entry;
  }
  return entry->d_un.d_ptr;
}

static bool redirect_in_table(const struct link_map* map, Elf64_Sxword table, Elf64_Sxword size,
                              const char* name, AnyFunction replacement) {
  const Elf64_Sym* const symbols = (const Elf64_Sym*)dynamic_entry(map, DT_SYMTAB);
  const char* const names = (const char*)dynamic_entry(map, DT_STRTAB);
  const Elf64_Rela* const relocations = (const Elf64_Rela*)dynamic_entry(map, table);
  const uintptr_t page_size = (uintptr_t)sysconf(_SC_PAGESIZE);
  bool found = false;
  for (size_t i = 0; i < dynamic_entry(map, size) / sizeof *relocations; ++i) {
    const uintptr_t slot = map->l_addr + relocations[i].r_offset;
    if (!strcmp(&names[symbols[ELF64_R_SYM(relocations[i].r_info)].st_name], name) &&
        !mprotect((void*)(slot - slot % page_size), page_size, PROT_READ | PROT_WRITE)) {
      *(AnyFunction*)slot = replacement;
      found = true;
    }
  }
  return found;
}

// NOLINTEND(performance-no-int-to-ptr)

bool imports_redirect(const char* binary, const char* name, AnyFunction replacement) {
  void* const handle = dlopen(binary, RTLD_NOW);
  struct link_map* map = NULL;
  if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &map)) {
    fprintf(stderr, "%s\n", dlerror());
    abort();
  }
  const bool called = redirect_in_table(map, DT_JMPREL, DT_PLTRELSZ, name, replacement);
  return redirect_in_table(map, DT_RELA, DT_RELASZ, name, replacement) || called;
}
