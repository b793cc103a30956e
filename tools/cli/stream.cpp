#include <csignal>
#include <krng/engines/detail/list.hpp>
#include <krng/streams/streams.hpp>
#include <map>
#include <stdexcept>
#include <string>
#include <system_error>
#include <type_traits>
#include <vector>

#include "backends.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace krng::cli {
namespace {

/// Buffers words, and stops after `count` of them.
class WordWriter {
 public:
  explicit WordWriter(std::uint64_t count) : count_(count) {
    if (output_.is_terminal()) {
      throw std::invalid_argument("the words are binary; send them to a pipe or a file");
    }
  }

  [[nodiscard]] bool is_done() const { return written_ == count_; }

  /// A 64-bit output is two words, the low one first.
  template <class Engine>
  void take(Engine&& engine, std::uint64_t words) {
    constexpr bool is_wide = std::decay_t<Engine>::max() > UINT32_MAX;
    std::uint64_t output = 0;
    for (std::uint64_t i = 0; i < words && !is_done(); ++i) {
      output = is_wide && i % 2 == 1 ? output >> 32 : engine();
      put(static_cast<std::uint32_t>(output));
    }
  }

 private:
  void put(std::uint32_t word) {
    buffer_[used_++] = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(word) : word;
    ++written_;
    if (used_ == buffer_.size() || is_done()) flush();
  }

  void flush() {
    output_.write(buffer_.data(), used_ * sizeof(buffer_[0]));
    used_ = 0;
    if (count_ != UINT64_MAX) progress_.update(written_, count_);
  }

  Output output_{"-"};
  Progress progress_{"stream"};
  std::vector<std::uint32_t> buffer_ = std::vector<std::uint32_t>(1 << 14);
  std::size_t used_ = 0;
  std::uint64_t written_ = 0;
  std::uint64_t count_;
};

/// Source(seed).at(step), without the cost of making a Source.
Streams at(const Streams& root, std::uint64_t step) {
  return root.impl_derive(detail::Domain::step, step);
}

/// Takes words from each id, step, seed or split in turn. make(streams, id) gives a generator.
template <class Make>
void interleave(const StreamOptions& options, WordWriter& writer, const Make& make) {
  const Streams root(options.seed);
  const Streams first = at(root, 0);
  const bool ids = options.across == "ids";
  const bool steps = options.across == "steps";
  const bool seeds = options.across == "seeds";
  for (std::uint64_t i = 0; !writer.is_done(); ++i) {
    const Streams streams = ids     ? first
                            : steps ? at(root, i)
                            : seeds ? at(Streams(options.seed + i), 0)
                                    : first.split(i);
    writer.take(make(streams, ids ? i : 0), options.words_each);
  }
}

void interleave_pairs(const StreamOptions& options, WordWriter& writer) {
  const Streams streams = at(Streams(options.seed), 0);
  for (std::uint64_t b = 1; !writer.is_done(); ++b) {
    for (std::uint64_t a = 0; a < b; ++a) writer.take(streams.pair(a, b), options.words_each);
  }
}

/// Each parent takes turns with four children of its own.
void interleave_children(const StreamOptions& options, WordWriter& writer) {
  const Streams streams = at(Streams(options.seed), 0);
  for (std::uint64_t id = 0; !writer.is_done(); ++id) {
    GeneratorState parent = streams.state(id);
    for (int turn = 0; turn < 4; ++turn) {
      GeneratorState child = parent.spawn();
      writer.take(parent.acquire(), options.words_each);
      writer.take(child.acquire(), options.words_each);
    }
  }
}

/// Each state is the child of the one before it.
void interleave_chain(const StreamOptions& options, WordWriter& writer) {
  GeneratorState state = at(Streams(options.seed), 0).state(0);
  for (; !writer.is_done(); state = state.spawn()) writer.take(state.acquire(), options.words_each);
}

template <class Engine>
void write_engine(const StreamOptions& options, WordWriter& writer) {
  if (options.across.empty()) return writer.take(Engine(options.seed, 0), options.count);
  interleave(options, writer,
             [](const Streams& streams, std::uint64_t id) { return streams.engine<Engine>(id); });
}

void write_generators(const StreamOptions& options, WordWriter& writer) {
  interleave(options, writer, [](const Streams& streams, std::uint64_t id) { return streams(id); });
}

using Write = void (*)(const StreamOptions&, WordWriter&);

Write choose(const StreamOptions& options) {
  const std::map<std::string, Write> without_engine{
      {"pairs", interleave_pairs}, {"children", interleave_children}, {"chain", interleave_chain}};
  if (const auto found = without_engine.find(options.across); found != without_engine.end()) {
    if (options.engine.empty()) return found->second;
    throw std::invalid_argument("--across " + options.across +
                                " has only the default generator; leave out --engine");
  }
  if (options.engine.empty()) {
    return options.across.empty() ? write_engine<Philox4x32> : write_generators;
  }
  Write chosen = nullptr;
  std::vector<std::string> names;
  detail::for_each_engine([&](const char* name, auto tag) {
    names.emplace_back(name);
    if (options.engine == name) chosen = write_engine<typename decltype(tag)::type>;
  });
  if (chosen == nullptr) fail_unknown("engine", options.engine, names);
  return chosen;
}

}  // namespace

Status run(const StreamOptions& options) {
  const Write write = choose(options);
  WordWriter writer(options.count);
  // A battery closes the pipe when it has had enough, and that is how this normally ends.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  try {
    write(options, writer);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) throw;
  }
  return success;
}

}  // namespace krng::cli
