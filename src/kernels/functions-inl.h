// Elementary functions on lanes. Angles are in turns. Floats get minimax polynomials, whose
// greatest error stands beside each; the one lane of double gets the standard library.

#if defined(INFINISPHERE_KERNELS_FUNCTIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_FUNCTIONS_INL_H
#undef INFINISPHERE_KERNELS_FUNCTIONS_INL_H
#else
#define INFINISPHERE_KERNELS_FUNCTIONS_INL_H
#endif

#include <numbers>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <class V>
constexpr bool kIsDouble = std::is_same_v<Scalar<V>, double>;

constexpr double kTurn = 2 * std::numbers::pi;

// Coefficients from the constant term up.
template <class V, class... Rest>
HWY_INLINE V polynomial(const V& x, double constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return V(constant);
  } else {
    return polynomial(x, rest...) * x + constant;
  }
}

template <class V>
HWY_INLINE V fraction(const V& x) {
  return x - floor(x);
}

// `gap` is 1 - |x|, for callers that know it better than subtraction does. 2e-9.
template <class V>
HWY_INLINE V acos_turns(const V& x, const V& gap) {
  if constexpr (kIsDouble<V>) {
    return V(std::acos(first_lane(x)) / kTurn);
  } else {
    const V angle =
        sqrt(gap) * polynomial(abs(x), 0.249999998, -0.0341546337, 0.0141646726, -0.0080075264,
                               0.00498718881, -0.00283437784, 0.00115314088, -0.000229416167);
    return select(x < 0, 0.5 - angle, angle);
  }
}

// Beyond ±1, the value at ±1.
template <class V>
HWY_INLINE V acos_turns(const V& x) {
  const V within = clamp(x, -1, 1);
  return acos_turns(within, 1 - abs(within));
}

// 4e-8.
template <class V>
HWY_INLINE V atan2_turns(const V& y, const V& x) {
  const V slope = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30);
  V angle = slope * polynomial(slope * slope, 0.159154324, -0.0530262371, 0.0315251086,
                               -0.0210614864, 0.0126724473, -0.00534823424, 0.00108411701);
  angle = select(abs(y) > abs(x), 0.25 - angle, angle);
  return copy_sign(select(x < 0, 0.5 - angle, angle), y);
}

template <class V>
struct Turn {
  V cos, sin;
};

// For at most half a turn either way. 2e-7, and exact at 0.
template <class V>
HWY_INLINE Turn<V> small_turn(const V& angle) {
  if constexpr (kIsDouble<V>) {
    return {V(std::cos(first_lane(angle) * kTurn)), V(std::sin(first_lane(angle) * kTurn))};
  } else {
    // Of half the angle, times the root of 2.
    const V square = angle * angle;
    const V sine =
        angle * polynomial(square, 4.44288283, -7.30824115, 3.60628896, -0.845763595, 0.109205752);
    const V cosine =
        polynomial(square, 1.4142135, -6.97885099, 5.73946117, -1.88356298, 0.310698187);
    return {1 - sine * sine, sine * cosine};
  }
}

template <class V>
HWY_INLINE Turn<V> turn_by(const V& turns) {
  return small_turn(turns - round(turns));
}

// Exact at whole numbers, 1.2e-7 relative between them, and 0 from -127 down.
template <class V>
HWY_INLINE V exp2(const V& x) {
  if constexpr (kIsDouble<V>) {
    return V(std::exp2(first_lane(x)));
  } else {
    const V within = max(x, -127);
    const V whole = floor(within);
    const V power = each_register(
        [&](auto exponent) HWY_ATTR {
          return hn::BitCast(Register::Tag(), hn::ShiftLeft<23>(low_bits<8>(exponent)));
        },
        whole + 127);
    return power * polynomial(within - whole, 1, 0.693152472, 0.240152807, 0.0558359282,
                              0.00897337737, 0.00188529787);
  }
}

// At least log2(x) and at most 0.09 more: a float's bits are its logarithm, drawn in straight
// lines.
template <class V>
HWY_INLINE V log2_bound(const V& x) {
  return number_of(x) * 0x1p-23 - (127 - 0.087);
}

// Clears the highest bit of a whole number, and returns its place: 0 for the lowest, or for none.
template <class V>
HWY_INLINE V take_leading_bit(V& bits) {
  const V bit = each_register(
      [](auto value) HWY_ATTR { return hn::And(value, hn::Set(Register::Tag(), HUGE_VALF)); },
      bits);
  bits = bits - bit;
  return max(floor(log2_bound(bit)), 0);
}

// 0 for negative numbers. 4e-3 relative, and far less on x86.
template <class V>
HWY_INLINE V rough_root(const V& x) {
  const V positive = max(x, 1e-30);
  return positive * each_register([](auto value)
                                      HWY_ATTR { return hn::ApproximateReciprocalSqrt(value); },
                                  positive);
}

// A number from 0 up to 1 that depends on every bit of both arguments.
template <class V>
HWY_INLINE V hash(const V& a, const V& b) {
  constexpr hn::RebindToUnsigned<Register::Tag> words;
  const V mixed = each_register(
      [&](auto x, auto y) HWY_ATTR {
        auto h = hn::Add(hn::Mul(hn::BitCast(words, x), hn::Set(words, 0x9e3779b1U)),
                         hn::BitCast(words, y));
        h = hn::Mul(hn::Xor(h, hn::ShiftRight<15>(h)), hn::Set(words, 0x85ebca6bU));
        return hn::BitCast(Register::Tag(), hn::ShiftRight<8>(h));
      },
      a, b);
  return number_of(mixed) * 0x1p-24;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
