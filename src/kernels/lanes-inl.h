// Highway registers with arithmetic operators, so that the optics read as formulas.

#if defined(INFINISPHERE_KERNELS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_LANES_INL_H
#undef INFINISPHERE_KERNELS_LANES_INL_H
#else
#define INFINISPHERE_KERNELS_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A large step of a kernel: compiled once, with all the small ones inside it.
#define KERNEL_STEP HWY_NOINLINE HWY_FLATTEN

template <class Tag>
struct OneMask {
  hn::Mask<Tag> raw;

  // Declared, since g++ compiles an implicit constructor without the target's instructions.
  OneMask() = default;
  HWY_INLINE OneMask(hn::Mask<Tag> value) : raw(value) {}
};

// One register.
template <class TagType>
struct One {
  using Tag = TagType;
  using Scalar = hn::TFromD<Tag>;
  using Mask = OneMask<Tag>;
  static constexpr int kLanes = hn::MaxLanes(Tag());

  hn::Vec<Tag> raw;

  One() = default;
  HWY_INLINE One(hn::Vec<Tag> value) : raw(value) {}
  HWY_INLINE explicit One(Scalar value) : raw(hn::Set(Tag(), value)) {}
  static HWY_INLINE One load(const Scalar* from) { return hn::LoadU(Tag(), from); }
};

template <class Half>
struct TwoMasks {
  Half low, high;

  TwoMasks() = default;
  TwoMasks(const Half& a, const Half& b) : low(a), high(b) {}
  TwoMasks(const TwoMasks& other) : low(other.low), high(other.high) {}
  TwoMasks& operator=(const TwoMasks& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    low = other.low;
    high = other.high;
    return *this;
  }
};

// Registers side by side. The solver is a long chain of dependent steps, and a second chain fills
// the cycles in which the first one waits.
template <class Half>
struct Two {
  using Scalar = typename Half::Scalar;
  using Mask = TwoMasks<typename Half::Mask>;
  static constexpr int kLanes = 2 * Half::kLanes;

  Half low, high;

  Two() = default;
  HWY_INLINE Two(const Half& a, const Half& b) : low(a), high(b) {}
  HWY_INLINE explicit Two(Scalar value) : low(value), high(value) {}
  // Not the defaults, with which g++ copies structs of registers through memory in small pieces.
  Two(const Two& other) : low(other.low), high(other.high) {}
  Two& operator=(const Two& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    low = other.low;
    high = other.high;
    return *this;
  }
  static HWY_INLINE Two load(const Scalar* from) {
    return {Half::load(from), Half::load(from + Half::kLanes)};
  }
};

using Register = One<hn::ScalableTag<float>>;
using Floats = Two<Register>;
using Double = One<hn::CappedTag<double, 1>>;

// As many registers as hold `Lanes` floats.
template <int Lanes, class V = Register>
struct Widened : Widened<Lanes, Two<V>> {};
template <int Lanes, class V>
requires(V::kLanes == Lanes) struct Widened<Lanes, V> {
  using Type = V;
};

template <class V>
using Scalar = typename V::Scalar;
template <class V>
using Mask = typename V::Mask;

// Each macro defines an operation on one register through Highway, and on two through their halves.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LANES_UNARY(name, expression)             \
  template <class Tag>                            \
  HWY_INLINE One<Tag> name(const One<Tag>& a) {   \
    return expression;                            \
  }                                               \
  template <class Half>                           \
  HWY_INLINE Two<Half> name(const Two<Half>& a) { \
    return {name(a.low), name(a.high)};           \
  }
#define LANES_BINARY(name, highway, OneResult, TwoResult)             \
  template <class Tag>                                                \
  HWY_INLINE OneResult name(const One<Tag>& a, const One<Tag>& b) {   \
    return {hn::highway(a.raw, b.raw)};                               \
  }                                                                   \
  template <class Half>                                               \
  HWY_INLINE TwoResult name(const Two<Half>& a, const Two<Half>& b) { \
    return {name(a.low, b.low), name(a.high, b.high)};                \
  }                                                                   \
  template <class V, class = Mask<V>>                                 \
  HWY_INLINE auto name(const V& a, Scalar<V> b) {                     \
    return name(a, V(b));                                             \
  }                                                                   \
  template <class V, class = Mask<V>>                                 \
  HWY_INLINE auto name(Scalar<V> a, const V& b) {                     \
    return name(V(a), b);                                             \
  }
#define LANES_ARITHMETIC(name, highway) LANES_BINARY(name, highway, One<Tag>, Two<Half>)
#define LANES_COMPARISON(name, highway) LANES_BINARY(name, highway, OneMask<Tag>, Mask<Two<Half>>)
#define LANES_LOGIC(name, expression)                                                \
  template <class Tag>                                                               \
  HWY_INLINE OneMask<Tag> name(const OneMask<Tag>& a, const OneMask<Tag>& b) {       \
    return {expression};                                                             \
  }                                                                                  \
  template <class Half>                                                              \
  HWY_INLINE TwoMasks<Half> name(const TwoMasks<Half>& a, const TwoMasks<Half>& b) { \
    return {name(a.low, b.low), name(a.high, b.high)};                               \
  }
// NOLINTEND(bugprone-macro-parentheses)

LANES_UNARY(operator-, hn::Neg(a.raw))
LANES_UNARY(abs, hn::Abs(a.raw))
LANES_UNARY(sqrt, hn::Sqrt(a.raw))
LANES_UNARY(floor, hn::Floor(a.raw))
LANES_UNARY(ceil, hn::Ceil(a.raw))
LANES_UNARY(round, hn::Round(a.raw))
LANES_ARITHMETIC(operator+, Add)
LANES_ARITHMETIC(operator-, Sub)
LANES_ARITHMETIC(operator*, Mul)
LANES_ARITHMETIC(operator/, Div)
LANES_ARITHMETIC(min, Min)
LANES_ARITHMETIC(max, Max)
LANES_ARITHMETIC(copy_sign, CopySign)
LANES_COMPARISON(operator<, Lt)
LANES_COMPARISON(operator<=, Le)
LANES_COMPARISON(operator>, Gt)
LANES_COMPARISON(operator>=, Ge)
LANES_COMPARISON(equal, Eq)
LANES_LOGIC(operator&, hn::And(a.raw, b.raw))
LANES_LOGIC(operator|, hn::Or(a.raw, b.raw))
LANES_LOGIC(except, hn::AndNot(b.raw, a.raw))  // a and not b

#undef LANES_UNARY
#undef LANES_BINARY
#undef LANES_ARITHMETIC
#undef LANES_COMPARISON
#undef LANES_LOGIC

template <class Tag>
HWY_INLINE One<Tag> select(const OneMask<Tag>& mask, const One<Tag>& yes, const One<Tag>& no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
template <class Half>
HWY_INLINE Two<Half> select(const Mask<Two<Half>>& mask, const Two<Half>& yes,
                            const Two<Half>& no) {
  return {select(mask.low, yes.low, no.low), select(mask.high, yes.high, no.high)};
}

// `value` where the mask is set, and 0 elsewhere.
template <class Tag>
HWY_INLINE One<Tag> where(const OneMask<Tag>& mask, const One<Tag>& value) {
  return hn::IfThenElseZero(mask.raw, value.raw);
}
template <class Half>
HWY_INLINE Two<Half> where(const Mask<Two<Half>>& mask, const Two<Half>& value) {
  return {where(mask.low, value.low), where(mask.high, value.high)};
}

template <class Tag>
HWY_INLINE bool any(const OneMask<Tag>& mask) {
  return !hn::AllFalse(Tag(), mask.raw);
}
template <class Half>
HWY_INLINE bool any(const TwoMasks<Half>& mask) {
  return any(mask.low | mask.high);
}

template <class Tag>
HWY_INLINE int count(const OneMask<Tag>& mask) {
  return static_cast<int>(hn::CountTrue(Tag(), mask.raw));
}
template <class Half>
HWY_INLINE int count(const TwoMasks<Half>& mask) {
  return count(mask.low) + count(mask.high);
}

template <class Tag>
HWY_INLINE void store(const One<Tag>& value, hn::TFromD<Tag>* to) {
  hn::StoreU(value.raw, Tag(), to);
}
template <class Half>
HWY_INLINE void store(const Two<Half>& value, Scalar<Half>* to) {
  store(value.low, to);
  store(value.high, to + Half::kLanes);
}

template <class Tag>
HWY_INLINE auto first_lane(const One<Tag>& value) {
  return hn::GetLane(value.raw);
}
template <class Half>
HWY_INLINE auto first_lane(const Two<Half>& value) {
  return first_lane(value.low);
}

template <class Tag>
HWY_INLINE auto sum_of_lanes(const One<Tag>& value) {
  return hn::GetLane(hn::SumOfLanes(Tag(), value.raw));
}
template <class Half>
HWY_INLINE auto sum_of_lanes(const Two<Half>& value) {
  return sum_of_lanes(value.low + value.high);
}

// Applies `function` to each register of its arguments.
template <class Function, class Tag, class... Rest>
HWY_INLINE One<Tag> each_register(const Function& function, const One<Tag>& a,
                                  const Rest&... rest) {
  return function(a.raw, rest.raw...);
}
template <class Function, class Half, class... Rest>
HWY_INLINE Two<Half> each_register(const Function& function, const Two<Half>& a,
                                   const Rest&... rest) {
  return {each_register(function, a.low, rest.low...),
          each_register(function, a.high, rest.high...)};
}

// The signed whole number that has these bits.
template <class V>
HWY_INLINE V number_of(const V& bits) {
  constexpr hn::RebindToSigned<Register::Tag> ints;
  return each_register(
      [&](auto x) HWY_ATTR { return hn::ConvertTo(Register::Tag(), hn::BitCast(ints, x)); }, bits);
}

// Of whole numbers below 2²³, as integers. A conversion would spend longer on overflow than on
// them.
template <int Bits>
HWY_INLINE auto low_bits(hn::Vec<Register::Tag> whole) {
  constexpr hn::RebindToSigned<Register::Tag> ints;
  return hn::And(hn::BitCast(ints, hn::Add(whole, hn::Set(Register::Tag(), 0x1p23F))),
                 hn::Set(ints, (1 << Bits) - 1));
}

// a × b - c, with one rounding if HWY_NATIVE_FMA.
template <class V>
HWY_INLINE V multiply_subtract(const V& a, const V& b, const V& c) {
  return each_register([](auto x, auto y, auto z) HWY_ATTR { return hn::MulSub(x, y, z); }, a, b,
                       c);
}

// start, start + 1, and so on.
template <class V>
HWY_INLINE V iota(int start) {
  Scalar<V> steps[V::kLanes];
  for (int i = 0; i < V::kLanes; ++i) steps[i] = i;
  return V::load(steps) + start;
}

template <class V>
HWY_INLINE Mask<V> first_lanes(int how_many) {
  return iota<V>(0) < how_many;
}

template <class V>
HWY_INLINE V clamp(const V& value, Scalar<V> least, Scalar<V> most) {
  return min(max(value, least), most);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
