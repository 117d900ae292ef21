#include "preset/motion_forms.h"

#include "preset/motions.h"

namespace infinisphere {
namespace {

constexpr Range kRepeats{-1e6, 1e6};

bool whole(double x) { return std::abs(x - std::round(x)) < 1e-9; }

void require_repeating(const Field& field, bool repeats) {
  if (field.context.loop && !repeats)
    field.expected("a whole number to repeat when video.loop is true");
}

TurnPlane read_turn_plane(const Field& field) {
  const int dimensions = field.context.dimensions;
  if (!field) return dimensions == 2 ? TurnPlane{0, 1} : TurnPlane{2, 0};
  const std::string_view axes = std::string_view("xyzw").substr(0, dimensions);
  const std::string name = field.word().value_or("");
  if (name.size() != 2 || name[0] == name[1] || name.find_first_not_of(axes) != std::string::npos) {
    field.expected(fmt::format("two different axes out of {}, such as \"xy\"", axes));
  }
  return {static_cast<int>(axes.find(name[0])), static_cast<int>(axes.find(name[1]))};
}

// As shares of the film.
std::vector<double> read_times(const Field& field, const std::vector<Vec>& values) {
  const Context& context = field.context;
  const std::vector<Field> items = field.items("a list of seconds");
  if (!field) return {};
  if (items.size() != values.size()) {
    field.expected(fmt::format("a list of {}, a time for each value", values.size()));
  }
  std::vector<double> times;
  for (const Field& item : items) {
    const double time = item.number(0, kNotNegative) / context.written_duration;
    if (!times.empty() && time < times.back() + kTiny) item.expected("later than the one before");
    if (context.loop && time > 1) {
      item.expected(fmt::format("within the loop's {:g} s", context.written_duration));
    }
    times.push_back(time);
  }
  if (context.loop && times.back() >= times.front() + 1 && values.back() != values.front()) {
    items.back().fail(
        "cannot repeat: with video.loop the film's end is its start, so the last value must come "
        "earlier or equal the first");
  }
  return times;
}

Keys read_keys(const Field& through, const Field& times, const Field& ease, const KeyKind& kind) {
  Keys keys;
  for (const Field& item : through.items("a list of values")) {
    keys.values.push_back(kind.read(item));
  }
  if (keys.values.empty()) through.expected("a list of one or more values");
  keys.times = read_times(times, keys.values);
  keys.ease = ease.choice(Ease::smooth, {"linear", "smooth", "in-out"});
  keys.loop = through.context.loop;
  keys.spatial = kind.spatial;
  return keys;
}

Between read_between(const Field& field, const KeyKind& kind) {
  constexpr std::string_view kWhat = "a list of 2 values";
  const std::vector<Field> ends = field.items(kWhat);
  if (ends.size() != 2) field.expected(kWhat);
  return {read_motion(ends[0], kind), read_motion(ends[1], kind)};
}

Turn read_turn(const Field& field) {
  Section table(field);
  const Field plane = field.context.dimensions == 2 ? table["plane"] : table.required("plane");
  const Field angle = table["angle"];
  const Field turns = table["turns"];
  table.finish();
  if (!angle && !turns) field.fail("needs an angle or turns");
  Turn turn{read_turn_plane(plane), read_number(angle, 0), turns.number(0, kRepeats)};
  require_repeating(turns, whole(turn.turns));
  field.context.pace = std::max(field.context.pace, std::abs(turn.turns));
  return turn;
}

}  // namespace

MovingVec read_motion(const Field& field, const KeyKind& kind) {
  if (!field.node->is_table()) return {kind.read(field)};
  Section table(field);
  constexpr std::string_view kOneForm = "cannot share a table with another form of motion";
  const Field through = table["through"];
  const Field between = table.only_if(!through, "between", kOneForm);
  const Field orbit = table.only_if(!through && !between, "orbit", kOneForm);
  const Field times = table.only_if(!!through, "times", "applies only with through");
  const Field ease = table.only_if(!!through, "ease", "applies only with through");
  const Field around = table.only_if(!!orbit, "around", "applies only with orbit");
  const Field plane = table.only_if(!!orbit, "plane", "applies only with orbit");
  const Field turns = table.only_if(!!orbit, "turns", "applies only with orbit");
  const Field cycles = table["cycles"];
  const Field phase = table["phase"];
  table.finish();

  Motion motion{{}, cycles.number(1, kRepeats), phase.number(0, kRepeats)};
  double laps = motion.cycles;
  if (through) {
    Keys keys = read_keys(through, times, ease, kind);
    if (!varies(keys.values)) return {keys.values.front()};
    motion.form = Through(std::move(keys));
  } else if (between) {
    motion.form = read_between(between, kind);
  } else if (orbit) {
    if (!kind.spatial) orbit.fail("applies only to vectors");
    const double count = turns.number(1, kRepeats);
    require_repeating(turns, whole(count));
    laps *= count;
    motion.form =
        Orbit{read_motion(orbit, kind), read_vector(around), read_turn_plane(plane), count};
  } else {
    field.fail("is a table, so it needs a motion: through, between or orbit");
  }
  require_repeating(cycles, whole(laps) || whole(motion.cycles));
  MovingVec value{{}, std::make_shared<Motion>(std::move(motion))};
  field.context.pace = std::max(field.context.pace, value.pace());
  return value;
}

std::vector<Turn> read_rotate(const Field& field) {
  if (field && field.node->is_table()) return {read_turn(field)};
  std::vector<Turn> turns;
  for (const Field& item : field.items("a list such as [{ plane = \"xy\", angle = 30 }]")) {
    turns.push_back(read_turn(item));
  }
  return turns;
}

}  // namespace infinisphere
