#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every test.
# Usage: tools/test.sh [CTEST_OPTION...]
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"

# shellcheck disable=SC2119  # no packages beyond the usual
install_for_tests
configure "$build" -DBUILD_TESTING=ON
compile "$build"
run_tests "$build" "$@"
