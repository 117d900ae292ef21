#include <algorithm>

#include "plot/density.h"
#include "plot/diagram.h"
#include "plot/kinds.h"

namespace infinisphere {
namespace {

// Beyond either, lines give way to a density.
constexpr size_t kMostLines = 5000;
constexpr size_t kMostLinedRays = 150;
constexpr size_t kBouncesNumbered = 12;
constexpr double kFanDepth = 0.4;  // leaves room above for a caustic
constexpr size_t kArrows = 4;
constexpr double kFaintestBranch = 1e-3;

// A straight part of a path, on the page.
struct Leg {
  Vec from;
  Vec to;
  double weight;
  bool branch;
  bool off_sheet;
};

// The part of from + t * step, for t from 0 to `most`, that is within `area`.
std::optional<std::pair<Vec, Vec>> within(const Rect& area, const Vec& from, const Vec& step,
                                          double most) {
  double least = 0;
  for (int i = 0; i < 2; ++i) {
    const double low = area.at(0, 0)[i] - from[i];
    const double high = area.at(1, 1)[i] - from[i];
    if (step[i] == 0) {
      if (low > 0 || high < 0) return {};
      continue;
    }
    least = std::max(least, std::min(low / step[i], high / step[i]));
    most = std::min(most, std::max(low / step[i], high / step[i]));
  }
  if (!(least < most) || std::isinf(most)) return {};
  return std::pair(from + least * step, from + most * step);
}

Vec page_direction(const Sheet& sheet, const Vec& direction) {
  const Vec flat = sheet.flat_direction(direction);
  return {flat[0], -flat[1]};
}

std::vector<Leg> legs_of(const Path& path, const Sheet& sheet, const Mapping& mapping,
                         bool branches) {
  constexpr double kBranchLength = 110;
  constexpr double kStubLength = 40;
  std::vector<Leg> legs;
  const auto add = [&](const Vec& from, const Vec& step, double most, double weight, bool branch,
                       bool off) {
    if (const auto part = within(mapping.area, from, step, most)) {
      legs.push_back({part->first, part->second, weight, branch, off});
    }
  };
  Vec from = mapping.to_page(sheet.flat(path.ray.origin));
  Vec direction = path.ray.direction;
  double weight = 1;
  bool off = false;
  for (const Hit& hit : path.hits) {
    const Vec to = mapping.to_page(sheet.flat(hit.point));
    off = off || !sheet.holds(hit.point);
    add(from, to - from, 1, weight, false, off);
    if (branches && peak(hit.branch_weight) > kFaintestBranch) {
      add(to, page_direction(sheet, hit.branch_direction), kBranchLength, peak(hit.branch_weight),
          true, off);
    }
    from = to;
    direction = hit.direction;
    weight = peak(hit.weight);
  }
  if (path.end == End::escaped || path.hits.empty()) {
    off = off || length(sheet.across(direction)) > 1e-6;
    add(from, page_direction(sheet, direction),
        path.end == End::escaped ? Bounds::kFar : kStubLength, weight, false, off);
  }
  return legs;
}

// It fades away, since what it would meet next is not known.
void draw_branch(Canvas& canvas, const Leg& leg, const Pen& pen) {
  constexpr int kPieces = 8;
  const Vec step = (leg.to - leg.from) / kPieces;
  for (int i = 0; i < kPieces; ++i) {
    const double share = (0.45 + 0.4 * std::sqrt(leg.weight)) * (1 - 1.0 * i / kPieces);
    canvas.line(leg.from + i * step, leg.from + (i + 1) * step,
                {pen.paint.faded(share), 0.7 * pen.width});
  }
}

void draw_legs(Canvas& canvas, const std::vector<Leg>& legs, const Pen& pen, double faintest,
               size_t arrows) {
  for (const Leg& leg : legs) {
    if (leg.branch) {
      draw_branch(canvas, leg, pen);
      continue;
    }
    const Paint paint = pen.paint.faded(faintest + (1 - faintest) * std::min(1.0, leg.weight));
    canvas.line(leg.from, leg.to, {paint, pen.width, leg.off_sheet && arrows > 0 ? 6.0 : 0.0});
    const Vec step = leg.to - leg.from;
    if (&leg >= legs.data() + std::min(arrows, legs.size()) || length(step) < 50) continue;
    const Vec ahead = normalized(step);
    const Vec side{-ahead[1], ahead[0]};
    const Vec tip = leg.from + (&leg == legs.data() ? 0.8 : 0.22) * step;
    canvas.polygon(std::array{tip, tip - 12 * ahead + 4.5 * side, tip - 9 * ahead,
                              tip - 12 * ahead - 4.5 * side},
                   paint);
  }
}

// Draws labels where they are clear of one another.
struct Labels {
  Canvas& canvas;
  const Theme& theme;
  std::vector<Vec> taken{};

  void add(const Vec& at, const std::string& text, const Paint& edge, bool bold) {
    constexpr double kRadius = 9.5;
    if (std::ranges::any_of(taken, [&](const Vec& p) { return length(p - at) < 2 * kRadius; }))
      return;
    taken.push_back(at);
    canvas.circle(at, kRadius, theme.paper.faded(0.85), {edge.faded(0.8), 1});
    canvas.text(at, text, {11.5, theme.ink, Align::center, bold});
  }
};

void mark_hits(Labels& labels, const Path& path, const Sheet& sheet, const Mapping& mapping,
               const Paint& paint, size_t numbered) {
  Vec before = path.ray.direction;
  for (size_t i = 0; i < path.hits.size(); ++i) {
    const Hit& hit = path.hits[i];
    const Vec at = mapping.to_page(sheet.flat(hit.point));
    // A number stands on the outside of the bend, where no line runs.
    Vec away = page_direction(sheet, before - hit.direction);
    if (length(away) < 1e-6) away = page_direction(sheet, sheet.y);
    before = hit.direction;
    if (!mapping.area.contains(at)) continue;
    if (hit.action == Action::absorb) {
      labels.canvas.circle(at, 4.5, paint, {labels.theme.paper, 1.5});
    } else if (i + 1 == path.hits.size() && path.end == End::limit) {
      labels.canvas.circle(at, 5, labels.theme.paper, {paint, 1.8});
    } else if (i < numbered) {
      labels.canvas.circle(at, 2.8, paint);
    }
    if (i < numbered && hit.action != Action::absorb) {
      labels.add(at + 15 * normalized(away), std::to_string(i + 1), paint, false);
    }
  }
}

}  // namespace

double caustic_radius(const Path& path) {
  return length(rejected(path.ray.origin, path.ray.direction));
}

void draw_rays(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping,
               Features& features) {
  const Theme& theme = figure.request.theme;
  const size_t count = panel.rays.size();
  const bool few = figure.rays.size() <= kFewRays;
  const auto sheet_for = [&](const Path& path) {
    return panel.sheet ? *panel.sheet : sheet_of(figure.scene, path);
  };

  size_t hits = 0;
  for (const size_t i : panel.rays) hits += figure.rays[i].path.hits.size();
  const bool dense = count > kMostLinedRays || hits > (few ? 10 : 1) * kMostLines;
  std::vector<std::vector<Leg>> legs;
  double ink = 0;  // the area that lines one unit wide would cover
  for (const size_t i : panel.rays) {
    const Path& path = figure.rays[i].path;
    legs.push_back(legs_of(path, sheet_for(path), mapping, !dense));
    for (const Leg& leg : legs.back()) {
      ink += leg.weight * length(leg.to - leg.from);
      features.branches |= leg.branch;
      features.off_sheet |= leg.off_sheet && few;
    }
  }

  // Lines thin, then pale, as they would come to cover the page.
  const double room = 0.2 * std::pow(std::min(mapping.area.width, mapping.area.height), 2) / ink;
  const double width = std::clamp(room, 0.8, few ? 2.0 : 1.2);
  std::vector<Stroke> strokes;
  for (size_t k = 0; k < count; ++k) {
    const TracedRay& ray = figure.rays[panel.rays[k]];
    const Paint paint = paint_of(theme, ray);
    if (dense) {
      // Late bounces spread evenly, and on a good mirror would wash out the early ones' caustics.
      for (size_t i = 0; i < legs[k].size(); ++i) {
        const Leg& leg = legs[k][i];
        strokes.push_back({leg.from, leg.to, paint.faded(leg.weight / (1 + i * i / 16.0))});
      }
    } else {
      draw_legs(canvas, legs[k],
                {paint.faded(std::clamp(room / width, 0.08, few ? 1 : 0.8)), width},
                few && ray.path.end == End::absorbed ? 0.25 : 0.03, few ? kArrows : 0);
    }
  }
  if (dense) draw_density(canvas, mapping.area, strokes, kFanDepth);
  features.density |= dense;
  if (!few) return;

  Labels labels{canvas, theme};
  for (size_t k = 0; k < count; ++k) {
    const TracedRay& ray = figure.rays[panel.rays[k]];
    const Path& path = ray.path;
    if (count == 1 && !path.hits.empty() && !path.hits[0].object) {
      canvas.circle(mapping.to_page({}), caustic_radius(path) * mapping.scale, kClear,
                    caustic_pen(theme));
      features.caustic = true;
    }
    if (figure.rays.size() > 1 && !legs[k].empty()) {
      const Leg& first = legs[k][0];
      labels.add(first.from + (first.to - first.from) * (0.3 + 0.1 * (k % 2)),
                 letter_of(panel.rays[k]), paint_of(theme, ray), true);
    }
    mark_hits(labels, path, sheet_for(path), mapping, paint_of(theme, ray),
              std::max<size_t>(3, kBouncesNumbered / count));
  }
}

}  // namespace infinisphere
