#include "plot/layout.h"

#include <algorithm>

namespace infinisphere {
namespace {

constexpr double kMargin = 32;
constexpr double kHeader = 52;
constexpr double kColumn = 400;
constexpr double kGutter = 28;
constexpr double kStrip = 120;
constexpr double kLeastWideShape = 1.25;
constexpr double kLeastTallShape = 1.7;

}  // namespace

PageLayout layout_of(const PlotRequest& request, int dimensions) {
  const Rect page = page_of(request.page).inset(kMargin);
  PageLayout layout;
  layout.header = {page.x, page.y - 6, page.width, kHeader};
  const Rect body = page.below(kHeader + 4);

  const double left = request.kind == PlotKind::phase || dimensions == 2 ? 62 : 0;
  const double right = request.kind == PlotKind::phase ? 14 : 104;
  layout.chart = {body.x + left, body.y + 34, body.width - left - right,
                  body.height - 34 - (left > 0 ? 44 : 0)};

  const double above = dimensions == 2 ? 56 : 34;
  const double under = dimensions == 2 ? 70 : 26;
  const auto picture_in = [&](const Rect& room) {
    const Rect inner = room.below(above);
    return dimensions == 2
               ? Rect{inner.x, inner.y, inner.width, std::min(kStrip, inner.height - under + 16)}
               : inner.fitted(request.picture);
  };
  if (page.width > kLeastWideShape * page.height) {
    const Rect column{body.right() - kColumn, body.y + 8, kColumn, body.height - 8};
    layout.diagram = {body.x, body.y, body.width - kColumn - kGutter, body.height + 12};
    layout.picture = picture_in({column.x, column.y, column.width, 0.5 * column.height});
    layout.picture.x = column.x;
    layout.caption = column.below(layout.picture.bottom() + under - column.y);
  } else if (page.height > kLeastTallShape * page.width) {
    layout.diagram = {body.x, body.y, body.width, body.width};
    const Rect rest = body.below(body.width + 16);
    layout.picture = picture_in({rest.x, rest.y, rest.width, 0.55 * rest.height});
    layout.picture.x = rest.x;
    layout.caption = rest.below(layout.picture.bottom() + under - rest.y);
  } else {
    const double height = std::clamp(body.height - body.width, 190.0, 380.0);
    const double half = (body.width - kGutter) / 2;
    const double top = body.bottom() - height;
    layout.diagram = {body.x, body.y, body.width, body.height - height - 16};
    layout.picture = picture_in({body.x, top, half, height});
    layout.picture.x = body.x;
    layout.caption = {body.right() - half, top, half, height};
  }
  return layout;
}

}  // namespace infinisphere
