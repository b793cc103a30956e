#include <krng/base/detail/launches.hpp>

namespace krng::detail {
namespace {

bool starts_with(std::string_view label, std::string_view start) {
  return label.substr(0, start.size()) == start;
}

}  // namespace

bool Launches::begin(std::string_view label) {
  // A reduction without a label is named by its type, which is one of Kokkos' around the user's.
  const bool is_launch =
      !starts_with(label, "Kokkos::") || starts_with(label, "Kokkos::Impl::Combined");
  // A deep_copy that throws reports no end.
  if (is_launch && depth_ == 1 && label_ == "Kokkos::deep_copy" &&
      thread_ == std::this_thread::get_id()) {
    depth_ = 0;
  }
  if (depth_++ > 0) return false;
  label_ = label;
  thread_ = std::this_thread::get_id();
  is_launch_ = is_launch;
  if (is_launch_) ++count_;
  return true;
}

bool Launches::end() {
  if (depth_ == 0) return false;
  --depth_;
  return depth_ == 0;
}

bool Launches::push_region(std::string_view name) {
  // A loop's one kernel has the user's label, which is the better name.
  const bool is_step = starts_with(name, "krng::") && !starts_with(name, "krng::parallel_");
  regions_.push_back({std::string(name), is_step});
  return is_step && begin(name);
}

bool Launches::pop_region() {
  if (regions_.empty()) return false;
  const bool is_step = regions_.back().is_step;
  regions_.pop_back();
  return is_step && end();
}

std::string Launches::regions() const {
  std::string path;
  for (const OpenRegion& region : regions_) {
    if (!starts_with(region.name, "krng::"))
      path.append(path.empty() ? "" : "/").append(region.name);
  }
  return path;
}

}  // namespace krng::detail
