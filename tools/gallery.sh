#!/usr/bin/env bash
# Makes the pictures of docs/gallery.md, and the README's still and moving picture.
# Usage: tools/gallery.sh [PROGRAM [FOLDER]]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
program=${1:-$root/build/infinisphere}
images=${2:-$root/docs/images}

for preset in "$root"/presets/*.toml; do
  name=$(basename "$preset" .toml)
  if grep -q '^dimensions = 2' "$preset"; then
    # A 2D picture is one row, so its plot says more.
    "$program" plot "$preset" -q --size 720x405 -o "$images/gallery/$name.png"
  else
    "$program" still "$preset" -q --size 448x252 --time 0.5 -o "$images/gallery/$name.jpg"
  fi
done

aurora=$root/presets/aurora.toml
"$program" still "$aurora" -q --size 1280x720 --time 1.5 -o "$images/aurora.jpg"

# A GIF of the whole film would be tens of megabytes. This is a smaller circle at a like speed.
"$program" video "$aurora" -q --size 400x224 --samples 16 --duration 2.08 --fps 12.5 \
  --set 'camera.position={ orbit = [0, 0.17, 0.76], around = [0, 0.15, 0.76], plane = "xy" }' \
  --set 'group.0.rotate.0.angle=10' --set 'group.0.intensity.cycles=1' -o "$images/aurora.gif"
