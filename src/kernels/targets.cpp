#include "kernels/targets.h"

#include <hwy/highway.h>

namespace infinisphere {

std::string dispatched_target() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

}  // namespace infinisphere
