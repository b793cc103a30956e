#include <algorithm>
#include <catalog/recipe.hpp>
#include <cctype>
#include <functional>
#include <krng/streams/source.hpp>
#include <stdexcept>

#include "backends.hpp"
#include "commands.hpp"
#include "formats/npy.hpp"
#include "formats/text_dump.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace krng::cli {
namespace {

using catalog::Request;
using catalog::Route;
using catalog::routes;

constexpr std::uint64_t elements_per_chunk = 1 << 19;

/// What to write. A row of the array is an element of a fill, or a work item.
struct Job {
  std::function<catalog::Bytes(const Request&)> draw;
  Request request;
  ElementType type;
  Shape row_shape;
  std::string remark;
};

Job sampler_job(const catalog::Sampler& sampler, const std::string& arguments,
                const Request& request) {
  Shape row_shape;
  if (request.route != Route::fill) row_shape.push_back(catalog::values_per_item);
  if (sampler.value_type.components > 1) row_shape.push_back(sampler.value_type.components);
  return {[&sampler, arguments](const Request& part) { return sampler.draw(arguments, part); },
          request,
          {sampler.value_type.kind, sampler.value_type.scalar_size},
          row_shape,
          sampler.description.label(arguments) + '/' + name(request.route)};
}

/// A catalog::Call cannot be drawn in parts, so all its words are drawn here and handed out later.
Job call_job(const catalog::Call& call) {
  const Streams streams(catalog::digest_seed);
  const catalog::Words words = call.draw(streams);
  const auto part_of = [words](const Request& part) {
    const auto* const first = reinterpret_cast<const unsigned char*>(words.data() + part.first);
    return catalog::Bytes(first, first + part.count * sizeof(std::uint64_t));
  };
  return {part_of,
          {Route::streams, streams, 0, static_cast<std::int64_t>(words.size())},
          {'u', sizeof(std::uint64_t)},
          {},
          call.key()};
}

/// The job that draws the values which catalog::compute_digests hashes for that key.
Job digest_job(const catalog::Backend& backend, const std::string& key) {
  for (const catalog::Call& call : backend.calls) {
    if (key == call.key()) return call_job(call);
  }
  for (const Route route : routes) {
    Request request{route, Streams(catalog::digest_seed), catalog::digest_first_id,
                    catalog::item_count};
    for (const catalog::EngineSampler& engine : backend.engines) {
      if (key == engine.key(route)) {
        return {engine.draw, request, {'u', engine.word_size}, {catalog::values_per_item}, key};
      }
    }
    if (route == Route::fill) request.count = catalog::fill_length;
    for (const catalog::Sampler& sampler : backend.samplers) {
      for (const char* arguments : sampler.description.cases) {
        Job job = sampler_job(sampler, arguments, request);
        if (job.remark == key) return job;
      }
    }
  }
  throw std::invalid_argument("no digest has the key '" + key + "'; 'krng fingerprint' lists them");
}

const catalog::Sampler& choose_sampler(const catalog::Backend& backend,
                                       const DumpOptions& options) {
  const catalog::Sampler* first = nullptr;
  std::vector<std::string> names;
  std::vector<std::string> types;
  for (const catalog::Sampler& sampler : backend.samplers) {
    names.emplace_back(sampler.description.name);
    if (names.back() != options.distribution) continue;
    types.emplace_back(sampler.description.type);
    if (types.back() == (options.type.empty() ? "double" : options.type)) return sampler;
    if (first == nullptr) first = &sampler;
  }
  if (options.distribution.empty()) {
    throw std::invalid_argument("name a distribution; choose from " + join(names));
  }
  if (first == nullptr) fail_unknown("distribution", options.distribution, names);
  if (!options.type.empty()) fail_unknown("type of " + options.distribution, options.type, types);
  return *first;
}

Job chosen_job(const catalog::Backend& backend, const DumpOptions& options) {
  const catalog::Sampler& sampler = choose_sampler(backend, options);
  if (options.count > INT64_MAX || options.first > INT64_MAX - options.count) {
    throw std::invalid_argument("--first plus --count must be below 2^63");
  }
  Source source(options.seed);
  std::string origin = " seed " + std::to_string(options.seed);
  for (const std::string& split : options.splits) {
    source = source.split(split);
    origin += " split " + split;
  }
  Request request{Route::fill, source.at(options.step), options.first,
                  static_cast<std::int64_t>(options.count)};
  for (const Route route : routes) {
    if (options.route == name(route)) request.route = route;
  }
  Job job =
      sampler_job(sampler, options.parameters.value_or(sampler.description.cases.front()), request);
  job.remark += origin + " step " + std::to_string(options.step);
  job.remark += " first " + std::to_string(options.first);
  return job;
}

bool wants_npy(const DumpOptions& options) {
  if (!options.format.empty()) return options.format == "npy";
  const std::string& path = options.output;
  std::string ending = path.substr(std::min(path.rfind('.'), path.size()));
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  // Other programs take these endings for binary formats, and would fail on the text in the file.
  for (const char* other : {".npz", ".h5", ".hdf5", ".mat", ".zip", ".gz", ".bz2", ".xz"}) {
    if (ending != other) continue;
    throw std::invalid_argument("cannot write " + ending + " files; the formats are .npy and text");
  }
  return ending == ".npy";
}

void write(const Job& job, bool as_npy, Output& output) {
  const std::uint64_t rows = job.request.count;
  ArrayHeader header{job.type, job.row_shape};
  const std::uint64_t columns = header.count();
  header.shape.insert(header.shape.begin(), rows);
  if (!header.is_possible()) throw std::invalid_argument("--count is too large for any file");

  Progress progress("dump");
  std::uint64_t done = 0;
  do {
    Request part = job.request;
    part.first += done;
    part.count = std::min(rows - done, elements_per_chunk / columns);
    // Bad parameters throw here, before anything is written, even if there are no rows.
    const catalog::Bytes bytes = job.draw(part);
    if (done == 0) {
      output.write(as_npy ? npy_prologue(header) : text_dump_prologue(header, job.remark));
    }
    if (as_npy) {
      output.write(bytes.data(), bytes.size());
    } else {
      output.write(text_dump_rows(job.type, bytes.data(), part.count, columns));
    }
    done += part.count;
    if (!output.is_terminal()) progress.update(done, rows);
  } while (done < rows);
  if (!as_npy) output.write(std::string(text_dump_end) + '\n');
}

}  // namespace

Status run(const DumpOptions& options) {
  const bool as_npy = wants_npy(options);
  const catalog::Backend backend = choose_backends(options.backend).front();
  const Runtime runtime;
  const Job job =
      options.digest.empty() ? chosen_job(backend, options) : digest_job(backend, options.digest);
  Output output(options.output);
  if (as_npy && output.is_terminal()) {
    throw std::invalid_argument(".npy is binary, and not for a terminal; name a file with -o");
  }
  write(job, as_npy, output);
  output.commit();
  return success;
}

}  // namespace krng::cli
