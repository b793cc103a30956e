#ifndef KRNG_STREAMS_SOURCE_HPP
#define KRNG_STREAMS_SOURCE_HPP

#include <Kokkos_Macros.hpp>
#include <cstdint>
#include <krng/streams/streams.hpp>
#include <string_view>

namespace krng {
namespace detail {

struct SourceNode;
void retain(SourceNode* node) noexcept;
void release(SourceNode* node) noexcept;

}  // namespace detail

/// The host's handle on one seed: a sequence of families, one a step, and a tree of named children.
///
/// Copies share their progress, as copies of a View share data, so every member is const. It is
/// thread-safe, owns no View and may outlive Kokkos. A functor may hold one, but only the host
/// can call it.
class Source {
 public:
  explicit Source(std::uint64_t seed);
  explicit Source(const Streams& root);

  KOKKOS_FUNCTION Source(const Source& other) noexcept : node_(other.node_) {
    KOKKOS_IF_ON_HOST((detail::retain(node_);))
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it retains before it releases
  KOKKOS_FUNCTION Source& operator=(const Source& other) noexcept {
    KOKKOS_IF_ON_HOST((detail::retain(other.node_); detail::release(node_);))
    node_ = other.node_;
    return *this;
  }
  KOKKOS_FUNCTION ~Source() { KOKKOS_IF_ON_HOST((detail::release(node_);)) }

  /// The family of the next step. It launches no kernel and does not fence.
  Streams next() const;  // NOLINT(modernize-use-nodiscard): a step may be skipped

  /// The family of any step, without moving; at(0) is what the first next() gives.
  [[nodiscard]] Streams at(std::uint64_t step) const;

  /// The number of steps taken.
  [[nodiscard]] std::uint64_t step() const;

  /// The child of that name, made at the first call. Its numbers do not depend on this source's
  /// progress.
  [[nodiscard]] Source split(std::string_view name) const;

  /// Starts this source and all below it again from a seed, for every copy.
  void seed(std::uint64_t seed) const;

  [[nodiscard]] detail::SourceNode& impl_node() const { return *node_; }

 private:
  explicit Source(detail::SourceNode& node) noexcept : node_(&node) { detail::retain(node_); }

  detail::SourceNode* node_;
};

/// The source of every call that is given none. A process has one, which the program and all its
/// modules share. Until krng::seed is called, its seed is 0.
Source& default_source();

/// Seeds the default source.
void seed(std::uint64_t seed);

}  // namespace krng

#endif
