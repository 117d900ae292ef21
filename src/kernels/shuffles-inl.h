// Moving values between lanes and tables.

#if defined(INFINISPHERE_KERNELS_SHUFFLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SHUFFLES_INL_H
#undef INFINISPHERE_KERNELS_SHUFFLES_INL_H
#else
#define INFINISPHERE_KERNELS_SHUFFLES_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// table[index] in each lane. The indices are whole numbers below `size`, and the table may be read
// for two registers' length.
template <class V>
HWY_INLINE V look_up(const Scalar<V>* table, int size, const V& index) {
  if constexpr (V::kLanes == 1) {
    return V(table[static_cast<int>(first_lane(index))]);
  } else {
    constexpr Register::Tag tag;
    constexpr int kLanes = Register::kLanes;
    constexpr int kBits = std::countr_zero(unsigned{kLanes});
    if (size > 2 * kLanes) {
      const float first = first_lane(index);
      if (!any(abs(index - first) > 0)) return V(table[static_cast<int>(first)]);
      return each_register(
          [&](auto i) HWY_ATTR { return hn::GatherIndex(tag, table, low_bits<23>(i)); }, index);
    }
    if (size <= kLanes) {
      return each_register(
          [&](auto i) HWY_ATTR {
            return hn::TableLookupLanes(hn::LoadU(tag, table),
                                        hn::IndicesFromVec(tag, low_bits<kBits>(i)));
          },
          index);
    }
    // Two shuffles are several times faster than a gather.
    return each_register(
        [&](auto i) HWY_ATTR {
          const auto lane = hn::IndicesFromVec(tag, low_bits<kBits>(i));
          return hn::IfThenElse(hn::Lt(i, hn::Set(tag, kLanes)),
                                hn::TableLookupLanes(hn::LoadU(tag, table), lane),
                                hn::TableLookupLanes(hn::LoadU(tag, table + kLanes), lane));
        },
        index);
  }
}

// Stores the first `lanes` lanes, and touches nothing after them.
HWY_INLINE void store_first(const Register& value, int lanes, float* to) {
  if (lanes >= Register::kLanes) return store(value, to);
  float all[Register::kLanes];
  store(value, all);
  std::copy_n(all, lanes, to);
}

// Two vectors' worth of floats, as those at even places and those at odd ones.
struct Pairs {
  Register even, odd;

  HWY_INLINE explicit Pairs(const float* from) {
    hn::LoadInterleaved2(Register::Tag(), from, even.raw, odd.raw);
  }
};

// For each mask of up to eight lanes, the lanes that are set. Highway 1.0's Compress has such a
// table too, but g++ copies all of it to the stack on every call.
inline constexpr auto kSetLanes = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (int mask = 0; mask < 256; ++mask) {
    for (int lane = 0, size = 0; lane < 8; ++lane) {
      if (mask >> lane & 1) table[mask][size++] = lane;
    }
  }
  return table;
}();

// Stores the same chosen lanes of several vectors side by side. Up to a whole vector is written.
template <class V>
class Packer {
 public:
  HWY_INLINE explicit Packer(const Mask<V>& mask)
      : order_(hn::IndicesFromVec(Tag(), set_lanes(mask))), count_(HWY_NAMESPACE::count(mask)) {}
  HWY_INLINE int count() const { return count_; }
  HWY_INLINE void store(const V& value, float* to) const {
    hn::StoreU(hn::TableLookupLanes(value.raw, order_), Tag(), to);
  }

 private:
  using Tag = typename V::Tag;
  using Ints = hn::RebindToSigned<Tag>;

  static HWY_INLINE hn::Vec<Ints> set_lanes(const Mask<V>& mask) {
    if constexpr (V::kLanes > 8) {
      return hn::Compress(hn::Iota(Ints(), 0), hn::RebindMask(Ints(), mask.raw));
    } else {
      uint8_t bits[8];
      hn::StoreMaskBits(Tag(), mask.raw, bits);
      return hn::PromoteTo(Ints(),
                           hn::LoadU(hn::Rebind<uint8_t, Tag>(), kSetLanes[bits[0]].data()));
    }
  }

  decltype(hn::IndicesFromVec(Tag(), hn::Zero(Ints()))) order_;
  int count_;
};

template <class Half>
class Packer<Two<Half>> {
 public:
  HWY_INLINE explicit Packer(const Mask<Two<Half>>& mask) : low_(mask.low), high_(mask.high) {}
  HWY_INLINE int count() const { return low_.count() + high_.count(); }
  HWY_INLINE void store(const Two<Half>& value, float* to) const {
    low_.store(value.low, to);
    high_.store(value.high, to + low_.count());
  }

 private:
  Packer<Half> low_, high_;
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
