// Walks two traces side by side, matches their launches, and writes the report.
#include "compare_traces.hpp"

#include <algorithm>
#include <deque>
#include <krng/base/detail/quoted.hpp>

#include "traced_views.hpp"

namespace krng::cli {
namespace {

using detail::quoted_label;
using Cause = TracedViews::Cause;

/// Kokkos names a kernel without a label by the types of its functor and its tag, whose template
/// arguments often name the backend. This returns the tag's plain name, or else the functor's.
std::string_view stem_of(std::string_view label) {
  if (label.find('<') == std::string_view::npos) return label;
  constexpr std::string_view wrapper = "CombinedFunctorReducer<";
  if (const std::size_t slash = label.rfind('/'); slash != std::string_view::npos) {
    label.remove_prefix(slash + 1);
  } else if (const std::size_t start = label.find(wrapper); start != std::string_view::npos) {
    label.remove_prefix(start + wrapper.size());
  }
  return label.substr(0, label.find_first_of("<,"));
}

/// A trace with a window onto its next steps.
class Run {
 public:
  explicit Run(TraceReader& reader) : reader_(reader) {}

  /// Step k from here, or null if there is none.
  const TraceStep* peek(std::size_t k = 0) {
    while (steps_.size() <= k) {
      std::optional<TraceStep> step = reader_.next();
      if (!step) return nullptr;
      steps_.push_back(std::make_shared<const TraceStep>(std::move(*step)));
    }
    return steps_[k].get();
  }

  SharedStep take() {
    SharedStep step = std::move(steps_.front());
    steps_.pop_front();
    if (step->is_launch) last_launch = step;
    return step;
  }

  /// The stems of the next launches.
  std::vector<std::string_view> labels_ahead() {
    std::vector<std::string_view> labels;
    for (std::size_t k = 0; k < 1024 && labels.size() < 128 && peek(k) != nullptr; ++k) {
      if (steps_[k]->is_launch) labels.push_back(stem_of(steps_[k]->label));
    }
    return labels;
  }

  SharedStep last_launch;

 private:
  TraceReader& reader_;
  std::deque<SharedStep> steps_;
};

/// Given next launches that differ, says which run has one that the other lacks, or -1 if the two
/// are one kernel under two names. It finds the nearest launches that agree, and of those the ones
/// that go on agreeing the longest.
int run_with_extra_launch(const std::vector<std::string_view>& a,
                          const std::vector<std::string_view>& b) {
  for (std::size_t sum = 1; sum < a.size() + b.size(); ++sum) {
    std::ptrdiff_t longest = 0;
    int run = -1;
    for (std::size_t i = sum < b.size() ? 0 : sum - b.size() + 1; i <= sum && i < a.size(); ++i) {
      const auto from_a = a.begin() + static_cast<std::ptrdiff_t>(i);
      const auto from_b = b.begin() + static_cast<std::ptrdiff_t>(sum - i);
      const std::ptrdiff_t length = std::mismatch(from_a, a.end(), from_b, b.end()).first - from_a;
      if (length <= longest) continue;
      longest = length;
      run = 2 * i == sum ? -1 : 2 * i > sum ? 0 : 1;
    }
    if (longest > 0) return run;
  }
  return -1;
}

std::string name_of(const TraceStep& step) {
  std::string text = step.is_launch       ? "kernel " + quoted_label(step.label) + ", launch "
                     : step.label.empty() ? "the host's code, before launch "
                                          : quoted_label(step.label) + ", before launch ";
  text += std::to_string(step.number);
  return step.region.empty() ? text : text + ", in region " + quoted_label(step.region);
}

std::string describe(const Finding& finding) {
  const auto& [a, b] = finding.steps;
  const std::string start = "View " + quoted_label(finding.label) + " after ";
  if (!a || !b)
    return start + name_of(a ? *a : *b) + (a ? "; only A" : "; only B") + " changed it\n";
  if (name_of(*a) == name_of(*b)) return start + name_of(*a) + '\n';
  return start + name_of(*a) + "; in B after " + name_of(*b) + '\n';
}

class TraceComparison {
 public:
  TraceComparison(TraceReader& a, TraceReader& b, const CompareSettings& settings)
      : readers_{&a, &b},
        runs_{Run(a), Run(b)},
        settings_(settings),
        views_(settings.choice),
        span_{std::max({a.span().first, b.span().first, settings.choice.span.first}),
              std::min({a.span().last, b.span().last, settings.choice.span.last})} {}

  Verdict verdict() {
    while (advance()) {
      const Lines& lines = readers_[0]->lines();
      const std::optional<std::uint64_t> size = lines.input().size();
      if (settings_.progress && size) settings_.progress(lines.bytes_read(), *size);
    }
    views_.finish();
    return report();
  }

 private:
  /// Takes in the steps up to the run's next launch of the span, and says whether there is one.
  bool reach_launch(int run) {
    const TraceStep* step = runs_[run].peek();
    for (; step != nullptr; step = runs_[run].peek()) {
      if (step->is_launch && step->number >= span_.first) return step->number <= span_.last;
      views_.apply(run, runs_[run].take());
    }
    is_cut_[run] = readers_[run]->is_cut_off() && !has_passed_span(run);
    return false;
  }

  [[nodiscard]] bool has_passed_span(int run) const {
    return runs_[run].last_launch && runs_[run].last_launch->number >= span_.last;
  }

  /// Deals with the next launch, and returns false at the end.
  bool advance() {
    const std::array has_launch{reach_launch(0), reach_launch(1)};
    if (std::exchange(is_at_start_, false) && span_.first > 1) views_.judge(Cause::ignored);
    if (is_cut_[0] || is_cut_[1] || (!has_launch[0] && !has_launch[1])) {
      const auto is_whole = [&](int run) {
        return !has_passed_span(run) && (!is_cut_[run] || readers_[run]->unfinished());
      };
      views_.judge(is_whole(0) && is_whole(1) ? Cause::between : Cause::last);
      return false;
    }
    const int extra = has_launch[0] != has_launch[1] ? (has_launch[0] ? 0 : 1) : extra_launch();
    if (extra >= 0) {
      const SharedStep step = runs_[extra].take();
      if (is_skipped(*step)) views_.judge(Cause::between);
      views_.apply(extra, step);
      if (is_skipped(*step)) {
        views_.judge(Cause::ignored);
      } else if (unmatched_.empty()) {
        unmatched_ =
            std::string(extra == 0 ? "only A" : "only B") + " has " + name_of(*step) + '\n';
      }
      return true;
    }
    views_.judge(Cause::between);
    const std::array steps{runs_[0].take(), runs_[1].take()};
    for (const int run : {0, 1}) views_.apply(run, steps[run]);
    views_.judge(is_skipped(*steps[0]) || is_skipped(*steps[1]) ? Cause::ignored : Cause::kernel);
    ++matched_;
    return true;
  }

  /// A compiler names a kernel that has no label, and each compiler does so in its own way.
  int extra_launch() {
    const std::string& a = runs_[0].peek()->label;
    const std::string& b = runs_[1].peek()->label;
    if (stem_of(a) == stem_of(b) || synonyms_.count({a, b}) != 0) return -1;
    const int run = run_with_extra_launch(runs_[0].labels_ahead(), runs_[1].labels_ahead());
    if (run >= 0) return run;
    if (synonyms_.size() < 4096) synonyms_.emplace(a, b);
    if (renamed_.empty()) {
      renamed_ = "taken as one: " + name_of(*runs_[0].peek()) + "; in B " + quoted_label(b) + '\n';
    }
    return -1;
  }

  [[nodiscard]] bool is_skipped(const TraceStep& step) const {
    return step.is_skipped || !settings_.choice.has_kernel(step.label);
  }

  /// Where the run's file stops without an end, or nothing.
  [[nodiscard]] std::string stop_of(int run) const {
    if (!is_cut_[run]) return "";
    if (const auto& step = readers_[run]->unfinished()) return "in " + name_of(*step);
    return runs_[run].last_launch ? "after " + name_of(*runs_[run].last_launch) : "at its start";
  }

  [[nodiscard]] Verdict report() const {
    const std::vector<Finding>& differences = views_.other_values.list();
    const bool stop_alike = stop_of(0) == stop_of(1);
    if (stop_alike && !views_.has_compared()) {
      throw InputError("the traces have no View in common, among the chosen labels and launches");
    }
    std::string text = "A: " + readers_[0]->backend() + "\nB: " + readers_[1]->backend() + '\n';
    const auto list = [&](const char* heading, const Findings& findings) {
      for (const Finding& finding : findings.list()) text += heading + describe(finding);
    };
    list("same values in another order: ", views_.other_order);
    list("not compared, as one run lacks it: ", views_.unpaired);
    if (span_.first > 1) list("apart in a launch that is left out: ", views_.left_apart);
    text += unmatched_ + renamed_;
    for (const int run : {0, 1}) {
      if (!is_cut_[run]) continue;
      text += (run == 0 ? "A" : "B") + (" is cut off " + stop_of(run)) + '\n';
    }

    const std::string launches = std::to_string(matched_) + " launches";
    if (differences.empty()) {
      return {stop_alike, text + (stop_alike ? "equal: the Views agree in all " + launches + '\n'
                                             : "different: one run ends early, and the Views agree "
                                               "in the " +
                                                   launches + " before that\n")};
    }
    for (const Finding& finding : differences) {
      text +=
          (&finding == differences.data() ? "first difference: " : "then: ") + describe(finding);
    }
    return {false, text + "different: those Views hold other values\n"};
  }

  std::array<TraceReader*, 2> readers_;
  std::array<Run, 2> runs_;
  const CompareSettings& settings_;
  TracedViews views_;
  detail::LaunchSpan span_;
  std::set<std::pair<std::string, std::string>> synonyms_;
  std::array<bool, 2> is_cut_{};
  bool is_at_start_ = true;
  std::uint64_t matched_ = 0;
  std::string unmatched_;  // this and the next are lines of the report, on the first such launch
  std::string renamed_;
};

}  // namespace

Verdict compare_traces(TraceReader& a, TraceReader& b, const CompareSettings& settings) {
  return TraceComparison(a, b, settings).verdict();
}

}  // namespace krng::cli
