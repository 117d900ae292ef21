#!/usr/bin/env bash
# Installs a build into a scratch folder, moves that, and uses what is there.
# Usage: install_test.sh BUILD
set -euxo pipefail

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"
# A real installation's list of files must outlive this one.
manifest=$1/install_manifest.txt
if [[ -e $manifest ]]; then cp -p -- "$manifest" manifest; fi
DESTDIR=$scratch/staged cmake --install "$1" --prefix /prefix >/dev/null
if [[ -e manifest ]]; then cp -p manifest "$manifest"; else rm -- "$manifest"; fi
mv staged/prefix moved
PATH=$scratch/moved/bin:$PATH

infinisphere video aurora --size 64x36 --frames 0-1
test -s aurora.mp4
# This message is the second program's, so the first has found it.
(env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 infinisphere view circle || true) 2>&1 |
  grep 'display'
infinisphere-slurm --help | grep SHARDS
zgrep '^\.TH INFINISPHERE 1 "" "infinisphere [0-9]' moved/share/man/man1/infinisphere.1.gz
test -s moved/share/doc/infinisphere/presets.md
