// Writes one tile of a fill with Sobol's points. <krng/algorithms/detail/fills/sobol.hpp> says what
// a tile, a block and a track are here.
#ifndef KRNG_SRC_SIMD_DETAIL_SOBOL_TILE_HPP
#define KRNG_SRC_SIMD_DETAIL_SOBOL_TILE_HPP

#include <cstdint>
#include <cstring>
#include <krng/algorithms/detail/fills/sobol.hpp>

namespace krng::detail {

template <class Isa, class = void>
inline constexpr bool has_streaming_stores = false;
template <class Isa>
inline constexpr bool has_streaming_stores<Isa, decltype(void(&Isa::stream))> = true;

/// The Kernel is a parameter so that each instruction set's code has a name of its own.
template <class Kernel, class T, bool is_scrambled>
class SobolTile {
  using Lanes = typename Kernel::NarrowLanes;
  using Isa = typename Kernel::Operations;
  using Words = std::uint32_t[SobolFill::host_tracks];

 public:
  SobolTile(const SobolFill& fill, std::int64_t index) : fill_(fill), tile_(fill.tile(index)) {
    const int dimensions_left = fill.table.dimensions - tile_.dimension;
    width_ = dimensions_left < fill.width ? dimensions_left : fill.width;
    tracks_ = width_ << fill.block_bits;
    const std::uint64_t last = fill.first + (fill.count - 1) - tile_.point;
    begin_ = tile_.point < fill.first ? block_of(fill.first - tile_.point) : 0;
    end_ = last >> fill.block_bits >> fill.run_bits == 0 ? block_of(last) + 1 : 1 << fill.run_bits;
  }

  void write() {
    set_up();
    // A View that is too large for the caches is written twice as fast by streaming stores, which
    // do not read its cache lines first.
    const bool is_large = fill_.count * fill_.table.dimensions >= (32 << 20) / sizeof(T);
    // set_up leaves the tracks at the first block, so that block takes the last step, which is
    // zero.
    for (int block = begin_; block < end_; ++block) {
      const std::uint32_t* const step =
          steps_[block == begin_ ? SobolFill::host_run_bits : __builtin_ctz(block)];
      const std::uint64_t row = point_of(block) - fill_.first;
      const std::uint64_t last_row = row + ((1U << fill_.block_bits) - 1);
      if (row < fill_.count && last_row < fill_.count && is_packed()) {
        step_tracks(step, element(row), is_large);
      } else {
        step_tracks(step, buffer_, false);
        scatter(row);
      }
    }
    if constexpr (has_streaming_stores<Isa>) {
      if (is_large) Isa::end_streaming();
    }
  }

 private:
  [[nodiscard]] int block_of(std::uint64_t point) const {
    return static_cast<int>(point >> fill_.block_bits);
  }
  [[nodiscard]] std::uint64_t point_of(std::uint64_t block) const {
    return tile_.point + (block << fill_.block_bits);
  }
  [[nodiscard]] T* element(std::uint64_t row) const {
    return static_cast<T*>(fill_.data) + row * fill_.point_stride +
           tile_.dimension * fill_.dimension_stride;
  }
  [[nodiscard]] bool is_packed() const {
    return (width_ == 1 || fill_.dimension_stride == 1) &&
           (fill_.block_bits == 0 || fill_.point_stride == width_);
  }

  /// Repeats the words of the block's first point for its other points.
  void repeat(Words& words, int tracks) const {
    for (int done = width_; done < tracks; done *= 2) std::memcpy(words + done, words, 4 * done);
  }

  void clear(Words& words, int tracks) const {
    for (int track = 0; track < tracks; track += Lanes::count)
      Lanes::store(words + track, Lanes::broadcast(0U));
  }

  /// Gives the first `tracks` tracks the leading or the trailing digits that their dimensions have
  /// at one point. This is SobolTable::digits for many dimensions at once.
  template <bool is_leading = true>
  void set_digits(Words& words, std::uint64_t point, int tracks) const {
    clear(words, tracks);
    for (std::uint64_t gray = point ^ point >> 1; gray != 0; gray &= gray - 1) {
      const std::uint64_t* const row = table_row(__builtin_ctzll(gray));
      for (int d = 0; d < width_; ++d)
        words[d] ^= static_cast<std::uint32_t>(row[d] >> (is_leading ? 32 : 0));
    }
    for (int d = 0; is_leading && is_scrambled && d < width_; d += Lanes::count) {
      Lanes::store(words + d, Lanes::reverse_bits(Lanes::load(words + d)));
    }
    repeat(words, tracks);
  }

  [[nodiscard]] const std::uint64_t* table_row(int row) const {
    return fill_.table.words + row * fill_.table.dimensions + tile_.dimension;
  }

  void set_keys(Words& addends, Words& multipliers, int row) const {
    const std::uint64_t* const keys = table_row(row);
    clear(addends, tracks_);
    clear(multipliers, tracks_);
    for (int d = 0; d < width_; ++d) {
      addends[d] = SobolTable::addend(keys[d]);
      multipliers[d] = SobolTable::multiplier(keys[d]);
    }
    repeat(addends, tracks_);
    repeat(multipliers, tracks_);
  }

  void set_up() {
    clear(leading_, tracks_);
    set_digits(leading_, point_of(begin_), width_);
    // Each turn doubles the number of points that have their digits. The last row of steps_ serves
    // as scratch for this, and is cleared afterwards.
    Words& scratch = steps_[SobolFill::host_run_bits];
    for (int bit = 0; bit < fill_.block_bits; ++bit) {
      const int half = width_ << bit;
      set_digits(scratch, 1U << bit, half);
      for (int track = 0; track < half; ++track)
        leading_[half + track] = leading_[track] ^ scratch[track];
    }
    clear(scratch, tracks_);
    for (int c = 0; (begin_ ^ (end_ - 1)) >> c != 0; ++c) {
      set_digits(steps_[c], ((2U << c) - 1) << fill_.block_bits, tracks_);
    }
    set_digits<false>(trailing_, tile_.point >> 32 << 32, tracks_);
    if constexpr (is_scrambled) {
      set_keys(keys_.addend, keys_.multiplier, SobolTable::index_bits);
      set_keys(keys_.trailing_addend, keys_.trailing_multiplier, SobolTable::index_bits + 1);
    }
  }

  /// Moves one vector of tracks on to the next block, and returns their coordinates.
  KRNG_FORCEINLINE InEach<T, Lanes> step_vector(const std::uint32_t* step, int track) {
    const auto leading = Lanes::load(leading_ + track) ^ Lanes::load(step + track);
    Lanes::store(leading_ + track, leading);
    ScrambleKey<InEach<std::uint32_t, Lanes>> key{};
    if constexpr (is_scrambled) {
      key = {Lanes::load(keys_.addend + track), Lanes::load(keys_.multiplier + track),
             Lanes::load(keys_.trailing_addend + track),
             Lanes::load(keys_.trailing_multiplier + track)};
    }
    return sobol_coordinate<T, is_scrambled, Lanes>(leading, Lanes::load(trailing_ + track), key);
  }

  void step_tracks(const std::uint32_t* step, T* out, [[maybe_unused]] bool may_stream) {
    const int whole = tracks_ - tracks_ % Lanes::count;
    int track = 0;
    if constexpr (has_streaming_stores<Isa>) {
      if (may_stream && reinterpret_cast<std::uintptr_t>(out) % 64 == 0) {
        for (char* to = reinterpret_cast<char*>(out); track < whole; track += Lanes::count) {
          const auto values = step_vector(step, track);
          KRNG_UNROLL
          for (const auto& part : values.part) {
            Isa::stream(to, typename Isa::U32(part));
            to += sizeof(part);
          }
        }
      }
    }
    for (; track < whole; track += Lanes::count)
      Lanes::store(out + track, step_vector(step, track));
    if (whole < tracks_) {
      T rest[Lanes::count];
      Lanes::store(rest, step_vector(step, whole));
      std::memcpy(out + whole, rest, (tracks_ - whole) * sizeof(T));
    }
  }

  /// Copies a block from the buffer to the View, leaving out the points that the View does not
  /// have. One test finds them all, since the unsigned row of a point before the first wraps round.
  void scatter(std::uint64_t row) const {
    for (int track = 0; track < tracks_; track += width_, ++row) {
      if (row >= fill_.count) continue;
      T* const out = element(row);
      for (int d = 0; d < width_; ++d) {
        std::memcpy(out + d * fill_.dimension_stride, buffer_ + track + d, sizeof(T));
      }
    }
  }

  const SobolFill& fill_;
  SobolFill::Tile tile_;
  int width_;
  int tracks_;
  int begin_;  // the first block that has any of the View's points
  int end_;
  alignas(64) Words leading_;
  Words trailing_;
  // An exclusive or with steps_[c] moves the tracks into a block whose number ends in c zero bits.
  Words steps_[SobolFill::host_run_bits + 1];
  ScrambleKey<Words> keys_;
  T buffer_[SobolFill::host_tracks];
};

template <class Kernel, class T>
void write_sobol_tile_of(const SobolFill& fill, std::int64_t index) {
  if (fill.table.is_scrambled) return SobolTile<Kernel, T, true>(fill, index).write();
  SobolTile<Kernel, T, false>(fill, index).write();
}

template <class Kernel>
void write_sobol_tile(const SobolFill& fill, std::int64_t index) {
  if (fill.element_size == 4) {
    (fill.is_real ? write_sobol_tile_of<Kernel, float>
                  : write_sobol_tile_of<Kernel, std::uint32_t>)(fill, index);
  } else {
    (fill.is_real ? write_sobol_tile_of<Kernel, double>
                  : write_sobol_tile_of<Kernel, std::uint64_t>)(fill, index);
  }
}

}  // namespace krng::detail

#endif
