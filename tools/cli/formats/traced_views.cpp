#include "traced_views.hpp"

#include <algorithm>

namespace krng::cli {

using detail::TraceDigests;

void Findings::add(const Finding& finding) {
  constexpr std::size_t most = 8;
  const auto old = std::find_if(list_.begin(), list_.end(),
                                [&](const Finding& other) { return other.label == finding.label; });
  if (old != list_.end()) {
    if (old->time < finding.time) return;
    list_.erase(old);
  }
  list_.insert(std::find_if(list_.begin(), list_.end(),
                            [&](const Finding& other) { return other.time > finding.time; }),
               finding);
  if (list_.size() > most) list_.pop_back();
}

void TracedViews::apply(int run, const SharedStep& step) {
  for (const TraceEvent& event : step->events) {
    if (event.kind == TraceEvent::allocated) {
      if (!choice_.has_view(event.label)) continue;
      views_[run].emplace(event.view, View{event.label, event.size, event.is_on_host});
      single_[run].emplace(event.label, event.view);
    }
    const auto found = views_[run].find(event.view);
    if (found == views_[run].end()) continue;
    if (event.kind == TraceEvent::freed) {
      release(run, event.view);
      continue;
    }
    touched_[run].insert(event.view);
    if (event.kind != TraceEvent::changed) continue;
    View& view = found->second;
    for (int k = 0; k < TraceDigests::count; ++k) {
      view.digests.of[k] =
          event.digests.of[k] + (k >= TraceDigests::new_words ? view.digests.of[k] : 0);
    }
    view.changed_by = step;
  }
}

void TracedViews::release(int run, std::uint64_t number) {
  const View& view = views_[run].at(number);
  if (view.has_partner) {
    const std::uint64_t key = run == 0 ? number : view.partner;
    confirm(pairs_.at(key));
    pairs_.erase(key);
    views_[1 - run].at(view.partner).has_partner = false;
    single_[1 - run].emplace(view.label, view.partner);
  }
  single_[run].erase({view.label, number});
  touched_[run].erase(number);
  views_[run].erase(number);
}

/// Takes the other run's earliest View with the same label and no partner, but prefers one of the
/// same size.
void TracedViews::find_partner(int run, std::uint64_t number) {
  View& view = views_[run].at(number);
  auto& others = single_[1 - run];
  const auto first = others.lower_bound({view.label, 0});
  const auto last = others.upper_bound({view.label, UINT64_MAX});
  if (view.has_partner || first == last) return;
  auto best = std::find_if(first, last, [&](const auto& other) {
    return views_[1 - run].at(other.second).size == view.size;
  });
  if (best == last) best = first;
  View& partner = views_[1 - run].at(best->second);
  view.partner = best->second;
  partner.partner = number;
  view.has_partner = partner.has_partner = has_compared_ = true;
  pairs_.emplace(run == 0 ? number : view.partner, Pair());
  others.erase(best);
  single_[run].erase({view.label, number});
}

void TracedViews::judge(Cause cause) {
  std::set<std::uint64_t> keys;
  for (const int run : {0, 1}) {
    for (const std::uint64_t number : touched_[run]) {
      find_partner(run, number);
      const View& view = views_[run].at(number);
      if (view.has_partner) {
        keys.insert(run == 0 ? number : view.partner);
      } else if (cause == Cause::kernel && view.changed_by) {
        Finding finding{++time_, view.label, {}};
        finding.steps[run] = view.changed_by;
        unpaired.add(finding);
      }
    }
    touched_[run].clear();
  }
  for (const std::uint64_t key : keys) {
    View& a = views_[0].at(key);
    View& b = views_[1].at(a.partner);
    Pair& pair = pairs_.at(key);
    if ((a.changed_by || b.changed_by) && (cause != Cause::last || pair.doubt)) {
      judge_pair(pair, a, b, cause == Cause::last ? Cause::between : cause);
    }
    a.changed_by = b.changed_by = nullptr;
  }
}

void TracedViews::judge_pair(Pair& pair, View& a, View& b, Cause cause) {
  const auto agree_in = [&](TraceDigests::Which k) { return a.digests.of[k] == b.digests.of[k]; };
  const bool is_same = agree_in(TraceDigests::in_order);
  // Where the order was another, the same new values may have replaced different old ones.
  const bool wrote_same =
      !pair.was_same && (agree_in(TraceDigests::new_words) || agree_in(TraceDigests::new_halves));
  const bool is_reordered = agree_in(TraceDigests::halves) || agree_in(TraceDigests::bytes);
  const std::array has_changed{a.changed_by != nullptr, b.changed_by != nullptr};
  const bool is_alone = has_changed[0] != has_changed[1];
  const Finding finding{++time_, a.label, {a.changed_by, b.changed_by}};

  // A doubt that one run's change raised is answered when the other run changes the View. One that
  // both raised is answered when just one of them changes it.
  bool is_answered = false;
  if (pair.doubt) {
    const std::array<bool, 2>& then = pair.doubt->has_changed;
    is_answered = then[0] == then[1] ? is_alone : has_changed[then[0] ? 1 : 0];
  }
  // The host's code writes to a View itself on a CPU, where on a GPU it writes to a mirror.
  const View& changed = has_changed[0] ? a : b;
  const bool is_through_mirror = is_alone && !pair.doubt && cause == Cause::between &&
                                 changed.changed_by->label.empty() && changed.is_on_host &&
                                 a.is_on_host != b.is_on_host;

  if (cause == Cause::ignored) {
    confirm(pair);
    if (!is_same && !is_reordered) left_apart.add(finding);
  } else if (is_same || is_reordered || wrote_same) {
    if (is_answered && cause == Cause::between) pair.doubt.reset();
    confirm(pair);
    if (!is_same && is_reordered) other_order.add(finding);
  } else if (!is_through_mirror) {
    if (!pair.doubt) pair.doubt = Doubt{finding, has_changed};
    if (cause == Cause::between || (is_alone && !is_answered)) return;
    confirm(pair);
  }
  pair.was_same = is_same;
  for (View* const view : {&a, &b}) {
    view->digests.of[TraceDigests::new_words] = view->digests.of[TraceDigests::new_halves] = 0;
  }
}

void TracedViews::confirm(Pair& pair) {
  if (pair.doubt) other_values.add(pair.doubt->finding);
  pair.doubt.reset();
}

void TracedViews::finish() {
  for (auto& [key, pair] : pairs_) confirm(pair);
}

}  // namespace krng::cli
