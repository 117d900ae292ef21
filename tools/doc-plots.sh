#!/bin/sh
# Draws the plots in docs/images. Usage: tools/doc-plots.sh [PROGRAM]
# Needs pngquant, which takes them to a third of their size.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
program=${1:-$root/build/infinisphere}

plot() {
  file=$root/docs/images/$1.png
  shift
  "$program" plot "$@" --size 1280x720 -o "$file"
  pngquant --force --strip --nofs --ext .png "$file"
}

plot paths circle
plot missed circle --angle 32
plot closed circle --angle 22.62
plot bounces circle --kind bounces
plot phase circle --kind phase
plot fan circle --fan 2000
plot nephroid circle --fan 60 --bounces 2 --theme light --set sphere= \
  --set camera.projection=parallel --set description="Parallel rays, reflected once"
plot plane aurora
