#!/usr/bin/env bash
# Makes the Debian package of a build, and checks what it holds and asks for.
# Usage: package_test.sh BUILD
set -euxo pipefail

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd "$scratch"
cpack --config "$1/CPackConfig.cmake" -B .

depends=$(dpkg-deb --field infinisphere_*.deb Depends)
for package in libavcodec libavformat libcairo libhwy libsdl2 fonts-; do
  [[ $depends == *"$package"* ]]
done
[[ $depends != *-dev* ]]

dpkg-deb --extract infinisphere_*.deb files
files/usr/bin/infinisphere still aurora --size 64x36
test -s aurora.png
test -x files/usr/bin/infinisphere-view
test -s files/usr/share/man/man1/infinisphere.1.gz
