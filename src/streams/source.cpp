#include <krng/streams/source.hpp>

#include "source_tree.hpp"

namespace krng {
namespace detail {

Streams named_family(const Streams& parent, std::string_view name) {
  // With the length first, no name's chain of families is the start of another's.
  Streams family = parent.impl_derive(Domain::name, name.size());
  for (std::size_t start = 0; start < name.size(); start += 8) {
    std::uint64_t chunk = 0;
    int shift = 0;
    for (const char byte : name.substr(start, 8)) {
      chunk |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
      shift += 8;
    }
    family = family.impl_derive(Domain::name, chunk);
  }
  return family;
}

SourceNode& SourceNode::child(std::string_view name) {
  auto found = children.find(name);
  if (found == children.end()) {
    auto node = std::make_unique<SourceNode>(SourceNode{tree, named_family(root, name)});
    found = children.emplace(name, std::move(node)).first;
  }
  return *found->second;
}

void SourceNode::restart(const Streams& new_root) {  // NOLINT(misc-no-recursion)
  root = new_root;
  step = 0;
  for (auto& [name, node] : children) node->restart(named_family(root, name));
}

void retain(SourceNode* node) noexcept { ++node->tree->handles; }

void release(SourceNode* node) noexcept {
  if (--node->tree->handles == 0) delete node->tree;
}

}  // namespace detail

Source::Source(std::uint64_t seed) : Source(Streams(seed)) {}

Source::Source(const Streams& root) : Source((new detail::SourceTree)->top) { node_->root = root; }

Streams Source::next() const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  return node_->root.impl_derive(detail::Domain::step, node_->step++);
}

Streams Source::at(std::uint64_t step) const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  return node_->root.impl_derive(detail::Domain::step, step);
}

std::uint64_t Source::step() const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  return node_->step;
}

Source Source::split(std::string_view name) const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  return Source(node_->child(name));
}

void Source::seed(std::uint64_t seed) const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  node_->restart(Streams(seed));
}

Source& default_source() {
  // Never destroyed, so that the destructors of other static objects may still draw.
  static auto* const source = new Source(0);
  return *source;
}

void seed(std::uint64_t seed) { default_source().seed(seed); }

}  // namespace krng
