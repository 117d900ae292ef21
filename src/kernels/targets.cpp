#include "kernels/targets.h"

#include <hwy/highway.h>

namespace infinisphere {

std::vector<int64_t> usable_targets() { return hwy::SupportedAndGeneratedTargets(); }

std::string dispatched_target() { return hwy::TargetName(usable_targets().front()); }

}  // namespace infinisphere
