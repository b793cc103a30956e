// What a file that replaces another must take over from it.
#ifndef KRNG_BASE_DETAIL_FILE_ACCESS_HPP
#define KRNG_BASE_DETAIL_FILE_ACCESS_HPP

namespace krng::detail {

/// Gives an open file the group, the mode and, on Linux, the access list of the file at `path`, and
/// its owner too if the process may. If the group or the list cannot be kept, the same mode would
/// admit other people, so then only the owner gets access. Create the file for its owner alone.
void copy_file_access(const char* path, int descriptor);

}  // namespace krng::detail

#endif
