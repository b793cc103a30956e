// A static krng is copied into each program and module that links it, and the dynamic linker does
// not join the copies: RTLD_LOCAL, hidden visibility and version scripts each keep symbols apart.
//
// So the copies find each other without symbols. Each copy has an ELF note, a record that can be
// found through the loader, which points to the head of a list of named objects. All copies use the
// list of the first loaded module that has such a note. Copies from different releases share the
// list too, so the layout of the note and of the list's entries must never change.
#include "process_wide.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#ifdef __ELF__
#include <dlfcn.h>
#include <link.h>

// The note has the name "krng" and the type 1. Its contents are the distance from those contents to
// the head of the list.
asm(R"(
  .pushsection .data
  .balign 8
.Lkrng_list_head:
  .quad 0
  .popsection
  .pushsection .note.krng, "a", %note
  .balign 4
  .long 5, 4, 1
  .asciz "krng"
  .balign 4
  .long .Lkrng_list_head - .
  .popsection
)");
#endif

namespace krng::detail {
namespace {

struct Registered {
  Registered* next;
  const char* name;
  void* object;
};

using ListHead = std::atomic<Registered*>;

#ifdef __ELF__

struct FoundList {
  ListHead* head = nullptr;
  std::string module;  // empty for the program itself
};

ListHead* head_in_notes(char* note, std::size_t size, std::size_t alignment) {
  const auto padded = [=](std::size_t n) { return (n + alignment - 1) / alignment * alignment; };
  for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
    ElfW(Nhdr) header;
    std::memcpy(&header, note + at, sizeof(header));
    const std::size_t name = at + sizeof(header);
    const std::size_t contents = padded(name + header.n_namesz);
    at = padded(contents + header.n_descsz);
    if (at <= size && header.n_type == 1 && header.n_namesz == 5 &&
        std::memcmp(note + name, "krng", 5) == 0) {
      std::int32_t distance = 0;
      std::memcpy(&distance, note + contents, sizeof(distance));
      return reinterpret_cast<ListHead*>(note + contents + distance);
    }
  }
  return nullptr;
}

int search_module(dl_phdr_info* module, std::size_t /*size*/, void* result) {
  for (int i = 0; i < module->dlpi_phnum; ++i) {
    const auto& segment = module->dlpi_phdr[i];
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
    auto* const notes = reinterpret_cast<char*>(module->dlpi_addr + segment.p_vaddr);
    if (auto* const head = head_in_notes(notes, segment.p_memsz, segment.p_align == 8 ? 8 : 4)) {
      *static_cast<FoundList*>(result) = {head, module->dlpi_name};
      return 1;
    }
  }
  return 0;
}

ListHead* shared_list() {
  FoundList found;
  ::dl_iterate_phdr(search_module, &found);
  // This keeps the module that holds the list loaded. If it were unloaded, the next module would
  // begin a new list, and its default source would start from seed 0 again.
  if (!found.module.empty()) ::dlopen(found.module.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  return found.head;
}

#else

ListHead* shared_list() { return nullptr; }

#endif

}  // namespace

void* register_once(std::string_view name, void* candidate) {
  static ListHead own_list{nullptr};
  ListHead* const shared = shared_list();
  ListHead& list = shared != nullptr ? *shared : own_list;

  struct Entry {
    std::string name;
    Registered registered;
  };
  auto entry = std::make_unique<Entry>(Entry{std::string(name), {}});
  Registered& own = entry->registered;
  own = {list.load(), entry->name.c_str(), candidate};
  do {
    for (const Registered* known = own.next; known != nullptr; known = known->next) {
      if (name == known->name) return known->object;
    }
  } while (!list.compare_exchange_weak(own.next, &own));
  return entry.release()->registered.object;
}

}  // namespace krng::detail
