// Makes *launches* of the events that Kokkos reports to its tools, in the same way on every
// backend. The trace and the audit both number launches by it.
#ifndef KRNG_BASE_DETAIL_LAUNCHES_HPP
#define KRNG_BASE_DETAIL_LAUNCHES_HPP

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace krng::detail {

/// A *step* is a kernel, a deep_copy or a call of krng's, with all that starts before it has
/// ended, on any host thread. A step that is not Kokkos' own is a launch, and has a number.
class Launches {
 public:
  /// These return true if the event starts or ends a step.
  bool begin(std::string_view label);
  bool end();
  bool push_region(std::string_view name);
  bool pop_region();

  [[nodiscard]] bool is_in_step() const { return depth_ > 0; }
  /// The label of the last step that started.
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] bool is_launch() const { return is_launch_; }
  /// The number of launches that have started.
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// The application's open regions, joined by slashes.
  [[nodiscard]] std::string regions() const;

 private:
  struct OpenRegion {
    std::string name;
    bool is_step;
  };

  std::vector<OpenRegion> regions_;
  std::string label_;
  std::thread::id thread_;  // that started the step
  bool is_launch_ = false;
  std::size_t depth_ = 0;
  std::uint64_t count_ = 0;
};

}  // namespace krng::detail

#endif
