// Follows the Views of two traces, pairs them by their labels, and judges where they differ.
//
// Launches are matched in order. A kernel without a label goes by the name of its tag or its
// functor, without template arguments. If the labels differ, the comparison looks up to 128
// launches ahead for where they agree again, and takes an extra kernel as something between two
// launches. Views are matched by their labels, in the order of their allocation. The comparison's
// memory grows only with the Views that are alive at one time.
//
// Two Views agree if one of the first three digests of docs/specification.md does. If they were
// already in different orders or apart, it is enough that one of the last two does. A change in one
// run is also no difference if the other run catches up between launches, as a `ScatterView` on a
// CPU does. Nor is a change by the host's code, if the other run keeps that View on a GPU.
#ifndef KRNG_TOOLS_CLI_FORMATS_TRACED_VIEWS_HPP
#define KRNG_TOOLS_CLI_FORMATS_TRACED_VIEWS_HPP

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "trace.hpp"

namespace krng::cli {

using SharedStep = std::shared_ptr<const TraceStep>;

/// Something that was seen in a View, and the step of each run that caused it. One may be null.
struct Finding {
  std::uint64_t time;  // it rises with each finding
  std::string label;
  std::array<SharedStep, 2> steps;
};

/// The earliest findings, with one for each label.
class Findings {
 public:
  void add(const Finding& finding);
  [[nodiscard]] const std::vector<Finding>& list() const { return list_; }

 private:
  std::vector<Finding> list_;
};

class TracedViews {
 public:
  /// What made the changes that are to be judged.
  enum class Cause : std::uint8_t {
    kernel,   // a launch of both runs
    between,  // whatever came between two such
    last,     // what followed the last launch that is compared, which can only settle doubts
    ignored   // a launch that the user has left out
  };

  explicit TracedViews(detail::TraceChoice choice) : choice_(std::move(choice)) {}

  /// Takes in the events of one run's step.
  void apply(int run, const SharedStep& step);
  /// Compares the Views that have changed since the last call.
  void judge(Cause cause);
  /// Call it once both runs have ended.
  void finish();

  [[nodiscard]] bool has_compared() const { return has_compared_; }

  Findings other_values;
  Findings other_order;
  Findings unpaired;    // changed by a kernel, and not in the other run
  Findings left_apart;  // with other values from launches that were left out

 private:
  struct View {
    std::string label;
    std::uint64_t size;
    bool is_on_host;
    detail::TraceDigests digests{};  // the last two add up, until the pair is settled
    SharedStep changed_by{};         // since the last judgement
    std::uint64_t partner = 0;
    bool has_partner = false;
  };

  /// A difference that the other run may yet make up for, between two kernels.
  struct Doubt {
    Finding finding;
    std::array<bool, 2> has_changed;
  };

  /// It is kept under the number of the first run's View.
  struct Pair {
    bool was_same = true;
    std::optional<Doubt> doubt;
  };

  void find_partner(int run, std::uint64_t number);
  void release(int run, std::uint64_t number);
  void judge_pair(Pair& pair, View& a, View& b, Cause cause);
  void confirm(Pair& pair);

  detail::TraceChoice choice_;
  std::array<std::map<std::uint64_t, View>, 2> views_;
  std::array<std::set<std::pair<std::string, std::uint64_t>>, 2> single_;
  std::array<std::set<std::uint64_t>, 2> touched_;
  std::map<std::uint64_t, Pair> pairs_;
  std::uint64_t time_ = 0;
  bool has_compared_ = false;
};

}  // namespace krng::cli

#endif
