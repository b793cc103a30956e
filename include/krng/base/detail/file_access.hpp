// Writing files with POSIX calls, and replacing one so that no failure can leave half of it. The
// checkpoints and the krng program both use this.
#ifndef KRNG_BASE_DETAIL_FILE_ACCESS_HPP
#define KRNG_BASE_DETAIL_FILE_ACCESS_HPP

#include <atomic>
#include <cstddef>
#include <string>

namespace krng::detail {

/// Owns a file descriptor. A negative number means that no file is open.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  [[nodiscard]] int number() const { return number_; }

  /// Closes the file and takes another. Returns false if closing failed, which may be the only way
  /// in which a network file system reports a failed write.
  bool reset(int number = -1);

  /// Writes all of the bytes, or throws std::system_error.
  void write(const void* data, std::size_t size) const;

 private:
  int number_;
};

/// A temporary file beside `path`, which takes that file's place in commit(). Until then the old
/// file is untouched, and the destructor removes the temporary one.
///
/// A symbolic link stays a link: the file that it names is replaced, or created. The new file gets
/// the old one's group, mode and, on Linux, access list, and its owner too if the process may. If
/// the group or the list cannot be kept, the same mode would admit other people, so then only the
/// owner gets access.
///
/// A folder, device or pipe at `path` throws std::runtime_error, and every other failure throws
/// std::system_error. Each message is made to follow the file's name, as "cannot be written" is.
class ReplacementFile {
 public:
  /// If `unfinished` is given, it holds the temporary file's name from before that file exists
  /// until it is gone, and null otherwise. A signal handler can use it to remove the file.
  explicit ReplacementFile(const std::string& path, std::atomic<const char*>* unfinished = nullptr);

  [[nodiscard]] const Descriptor& file() const { return file_; }

  /// Waits until the bytes are on the disk, and then renames the file. Call it at most once.
  void commit();

 private:
  /// Removes its file when it is destroyed, which happens also if the constructor above throws.
  class TemporaryName {
   public:
    explicit TemporaryName(std::atomic<const char*>* published) : published_(published) {}
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;
    ~TemporaryName();

    [[nodiscard]] const char* c_str() const { return name_.c_str(); }

    /// An empty name means that there is no file to remove.
    void set(std::string name);

   private:
    std::string name_;
    std::atomic<const char*>* published_;
  };

  void create_temporary(unsigned mode);

  std::string target_;
  TemporaryName temporary_;
  Descriptor file_;
};

}  // namespace krng::detail

#endif
