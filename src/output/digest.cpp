#include "output/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

extern "C" {
#include <libavutil/md5.h>
}

namespace infinisphere {

std::string digest(std::string_view text) {
  std::array<uint8_t, 16> sum{};
  av_md5_sum(sum.data(), reinterpret_cast<const uint8_t*>(text.data()), text.size());
  return fmt::format("{:02x}", fmt::join(sum.begin(), sum.begin() + 8, ""));
}

}  // namespace infinisphere
