#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/aligned.h"
#include "kernels/lens.h"
#include "scene/scene.h"

namespace infinisphere {

// Where nothing absorbs, a sample ends after this many hits on objects, or wall bounces in a row.
inline constexpr int kMostHits = 4096;
inline constexpr int kMostWallBounces = 1 << 20;

// Stands for infinity, and its square is still a finite float.
inline constexpr double kFar = 1e18;

// The columns of the table of objects. A point takes four and a colour three.
enum Column : uint8_t {
  kCenter = 0,            // of a ball, or of the ball that holds a solid
  kRadius = kCenter + 4,  // likewise
  kPower,                 // the radius squared, less the centre's distance squared
  kGirth,                 // half its thickness where it is thinnest
  kKind,                  // a MaterialKind
  kGain,                  // the colour of a light or a matte surface
  kLimb = kGain + 3,
  kKeep,  // the share that goes on
  kIor = kKeep + 3,
  kAbsorption,  // inside glass, in halvings for each unit of length
  kAlone =
      kAbsorption + 3,  // with glass about, 1 for a ball that touches nothing, the wall included
  kColumns
};

// Objects, a row each, stored column by column.
template <class T>
struct Table {
  int rows = 0;
  size_t stride = 0;
  Aligned<T> values;

  // Vectors may read past a column's last row.
  void resize(int capacity) {
    stride = whole_lines(capacity + 32);
    values.resize(stride * kColumns);
  }
  const T* column(int index) const { return values.data() + index * stride; }
  T* column(int index) { return values.data() + index * stride; }
};

// A tube, a box or a plane.
struct Solid {
  enum class Shape : uint8_t { tube, box, plane };
  Shape shape = Shape::tube;
  Vec origin;             // a tube's start, a box's centre, a plane's point
  Axes axes = kIdentity;  // the first is a tube's direction or a plane's normal
  Vec extent;             // a tube's length and radius; half a box's sides
  double cell = 0;        // of its checker, or 0
  int checker_row = 0;    // the table's row for the other cells
  bool in_shell = false;  // whether some of its surface lies inside the wall
};

// One of a tree of bounding balls, stored depth first.
struct Node {
  Vec center;
  double radius = 0;
  int first = 0;  // a leaf holds `order[first]` and the rest of its `count`
  int count = 0;  // 0 for an inner node
  int next = 0;   // the node after this one's subtree
};

// What the picture's format needs of the tracer.
struct Fidelity {
  double gain = 1;             // on all light
  double faintest = 0;         // light that can no longer change the output
  double least_light = 1e-30;  // rays are followed as if some light were at least this bright
  double split = 0;            // glass follows both branches while each can carry this much light
  double thinned = 0;          // between mirrors, rays that can carry less are kept by chance
  // In place of light, a sample gets one more than the bounces before it ends, or 0 if it does not.
  bool counting = false;
};

// A scene as it is traced: scaled so that the shell is the unit sphere, with its objects in one
// table. An object's id is its row: the balls come first, and then the solids.
template <class T>
struct Stage : Table<T> {
  int dimensions = 3;
  Vec offset;        // a point of the scene is `offset + scale × point`
  double scale = 1;  //
  Camera camera;
  Size size;
  Lens lens;

  bool has_shell = false;
  Rgb wall;        // log2 of its reflectance
  Rgb background;  //
  Sun sun;
  double hue_shift = 0;  // turns
  int max_bounces = 0;

  // Weights. Under `faint` a ray ends, and under `survivor` it is kept or dropped by chance. Glass
  // makes no branch lighter than `split`.
  double faint = 0;
  double survivor = 0;
  double split = 0;
  double brightest = 0;
  // A ray of weight w is faint after (log2(w) - log_faint) × bounces_to_halve wall bounces.
  float log_faint = 0;
  float bounces_to_halve = 0;

  bool counting = false;
  bool has_limb = false;
  bool has_matte = false;
  bool has_glass = false;
  bool has_crowded_glass = false;  // in a shell, glass that is not a lone ball
  bool has_tint = false;           // glass that absorbs
  bool lights_only = false;        // every ray ends at the first object that it meets
  bool inside_wall = false;        // every object is, if there are few
  // There are only a few balls, none tiny. No ray goes on from outside the wall, or from within a
  // ball that is not glass.
  bool can_hop = false;

  int balls = 0;
  std::vector<Solid> solids;
  std::vector<Label> labels;
  std::vector<int> around_camera;  // tinted glass in which camera rays may start

  // Every id, large objects first, or as the tree's leaves hold them. Only a stage with many
  // objects, and rays that go on from them, has a tree.
  std::vector<int> order;
  std::vector<Node> tree;

  bool ends_rays(int id) const {
    return std::ranges::all_of(std::array{0, 1, 2},
                               [&](int c) { return this->column(kKeep + c)[id] == 0; });
  }
  // Rays that bounce between the wall and mirrors or glass are all grain.
  bool grainy() const { return !lights_only && has_shell; }
  int objects() const { return balls + static_cast<int>(solids.size()); }
};

// Fills `stage`, reusing its memory.
template <class T>
void prepare(const Scene& scene, Size size, const Fidelity& fidelity, Stage<T>& stage);

}  // namespace infinisphere
