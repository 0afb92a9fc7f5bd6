#!/usr/bin/env bash
# Gives deltak a Python of its own. Gradescope needs the image's python3, which stays as it is.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
home=$root/deltak

find_python() {
  for python in "$home"/python/*/bin/python3 python3 python3.13 python3.12 python3.11; do
    if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      return 0
    fi
  done
  return 1
}

fetch_python() {
  python3 -m pip install --quiet --target "$home/uv" uv &&
    "$home/uv/bin/uv" python install --no-bin --install-dir "$home/python" 3.12
}

# The system's package comes last, because that of Ubuntu 22.04 is a release candidate.
if ! find_python && ! { fetch_python && find_python; }; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends python3.11-venv
  find_python
fi

"$python" -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --quiet --no-cache-dir "$root"/source/deltak-*.whl
# A fault should stop the build, and not each student's run.
"$home/venv/bin/python" -P -c 'import deltak.ci.gradescope'
