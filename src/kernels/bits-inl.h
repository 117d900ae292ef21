// Sets as bits: of a vector's lanes in a word, or of a word's worth of things in each float.

#if defined(INFINISPHERE_KERNELS_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_BITS_INL_H
#undef INFINISPHERE_KERNELS_BITS_INL_H
#else
#define INFINISPHERE_KERNELS_BITS_INL_H
#endif

#include <bit>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// A bit for each lane, the first lowest.
template <class Tag>
HWY_INLINE uint32_t bits_of(const OneMask<Tag>& mask) {
  uint8_t bytes[8] = {};
  hn::StoreMaskBits(Tag(), mask.raw, bytes);
  return One<Tag>::kLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}
template <class Tag>
HWY_INLINE constexpr int lanes_of(const OneMask<Tag>& /*mask*/) {
  return One<Tag>::kLanes;
}
template <class Half>
HWY_INLINE constexpr int lanes_of(const TwoMasks<Half>& mask) {
  return 2 * lanes_of(mask.low);
}
template <class Half>
HWY_INLINE uint32_t bits_of(const TwoMasks<Half>& mask) {
  return bits_of(mask.low) | bits_of(mask.high) << lanes_of(mask.low);
}

// The places of a word's set bits, for a range-based loop.
struct EachBit {
  uint32_t bits;

  explicit EachBit(uint32_t word) : bits(word) {}
  EachBit begin() const { return *this; }
  static uint32_t end() { return 0; }
  bool operator!=(uint32_t other) const { return bits != other; }
  int operator*() const { return std::countr_zero(bits); }
  void operator++() { bits &= bits - 1; }
};

// Shifts the bits up, and makes `mask` the lowest.
template <class Tag>
HWY_INLINE One<Tag> push_bit(const One<Tag>& bits, const OneMask<Tag>& mask) {
  constexpr hn::RebindToUnsigned<Tag> words;
  const auto word = hn::BitCast(words, bits.raw);
  return hn::BitCast(
      Tag(), hn::Sub(hn::Add(word, word), hn::BitCast(words, hn::VecFromMask(Tag(), mask.raw))));
}
template <class Half>
HWY_INLINE Two<Half> push_bit(const Two<Half>& bits, const Mask<Two<Half>>& mask) {
  return {push_bit(bits.low, mask.low), push_bit(bits.high, mask.high)};
}

template <class V>
HWY_INLINE V common_bits(const V& a, const V& b) {
  return each_register([](auto x, auto y) HWY_ATTR { return hn::And(x, y); }, a, b);
}

// How many differ.
template <class V>
HWY_INLINE V bits_apart(const V& a, const V& b) {
  constexpr hn::RebindToUnsigned<Register::Tag> words;
  return number_of(each_register(
      [&](auto x, auto y) HWY_ATTR {
        return hn::BitCast(Register::Tag(), hn::PopulationCount(hn::BitCast(words, hn::Xor(x, y))));
      },
      a, b));
}

template <class V>
HWY_INLINE V shifted_bits(const V& bits, int places) {
  constexpr hn::RebindToUnsigned<Register::Tag> words;
  return each_register(
      [&](auto x) HWY_ATTR {
        return hn::BitCast(Register::Tag(), hn::ShiftLeftSame(hn::BitCast(words, x), places));
      },
      bits);
}

// `value` where the highest bit is set, and 0 elsewhere.
template <class V>
HWY_INLINE V where_top_bit(const V& bits, const V& value) {
  constexpr hn::RebindToSigned<Register::Tag> ints;
  return each_register(
      [&](auto x, auto y) HWY_ATTR {
        return hn::And(hn::BitCast(Register::Tag(), hn::BroadcastSignBit(hn::BitCast(ints, x))), y);
      },
      bits, value);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
