#include <krng/streams/detail/step_argument.hpp>
#include <krng/streams/source.hpp>
#include <random>
#include <string>

#include "../base/process_wide.hpp"
#include "source_tree.hpp"

namespace krng {
namespace detail {

Streams named_family(const Streams& parent, std::string_view name) {
  // The length comes first, so that a longer name never passes through a shorter name's result.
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
    tree->descendants.push_front({tree, named_family(root, name), 0, depth + 1, this});
    SourceNode& node = tree->descendants.front();
    found = node.entry = children.emplace(name, &node).first;
  }
  return *found->second;
}

SourceNode* SourceNode::next_below(const SourceNode& top) const {
  if (!children.empty()) return children.begin()->second;
  for (const SourceNode* node = this; node != &top; node = node->parent) {
    const auto sibling = std::next(node->entry);
    if (sibling != node->parent->children.end()) return sibling->second;
  }
  return nullptr;
}

void SourceNode::restart(const Streams& new_root) {
  root = new_root;
  step = 0;
  for (SourceNode* node = next_below(*this); node != nullptr; node = node->next_below(*this)) {
    node->root = named_family(node->parent->root, node->entry->first);
    node->step = 0;
  }
}

void give_back(const Source& source, const Streams& taken) {
  SourceNode& node = source.impl_node();
  const std::lock_guard<std::mutex> lock(node.tree->mutex);
  if (node.root.impl_derive(Domain::step, node.step - 1) == taken) --node.step;
}

void retain(SourceNode* node) noexcept { ++node->tree->handles; }

void release(SourceNode* node) noexcept {
  if (--node->tree->handles == 0) delete node->tree;
}

}  // namespace detail

namespace {

std::uint64_t value_of(std::uint64_t seed) { return seed; }
std::uint64_t value_of(detail::SeedPart seed) { return seed.value; }

template <class Seeds>
Streams root_of(const Seeds& seeds) {
  detail::require(seeds.size() != 0, "krng::Source: the list of seeds is empty");
  if (seeds.size() == 1) return Streams(value_of(*seeds.begin()));
  // The length comes first, so that a longer list never passes through a shorter list's result.
  Streams root = Streams().impl_derive(detail::Domain::several_seeds, seeds.size());
  for (const auto seed : seeds) {
    root = root.impl_derive(detail::Domain::several_seeds, value_of(seed));
  }
  return root;
}

}  // namespace

Source::Source(detail::SeedParameter seed) : Source(Streams(seed)) {}

Source::Source(const Streams& root) : Source((new detail::SourceTree)->top) {
  node_->root = root.impl_assigned();
}

Source::Source(const std::vector<std::uint64_t>& seeds) : Source(root_of(seeds)) {}

Source::Source(std::initializer_list<detail::SeedPart> seeds) : Source(root_of(seeds)) {}

Streams Source::next() const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  return node_->root.impl_derive(detail::Domain::step, node_->step++);
}

Streams Source::at(detail::StepParameter step) const {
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

void Source::seed(detail::SeedParameter seed) const {
  const std::lock_guard<std::mutex> lock(node_->tree->mutex);
  node_->restart(Streams(seed));
}

Source& default_source() {
  // Copies of krng may share the source only if their containers have the same layout. The sizes in
  // the name keep apart those built with different C++ libraries, or different modes of one.
  static Source& source = detail::process_wide<Source>(
      "default source " + std::to_string(detail::SourceTree::layout_version) + ' ' +
          std::to_string(sizeof(std::string)) + ' ' + std::to_string(sizeof(detail::SourceTree)),
      std::uint64_t{0});
  return source;
}

void seed(detail::SeedParameter seed) { default_source().seed(seed); }

std::uint64_t entropy_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

}  // namespace krng
