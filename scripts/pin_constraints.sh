#!/bin/sh
# Rewrites constraints.txt with the newest versions that pyproject.toml allows.
# Run it with Python 3.11, so that every pin installs on the oldest Python that Fraylog supports.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

sh scripts/make_venv.sh "$scratch/venv"
"$scratch/venv/bin/python" -m pip install --quiet -e '.[dev]'
{
  echo '# The versions that the tests last passed with. `make constraints` renews them.'
  "$scratch/venv/bin/python" -m pip freeze --exclude-editable
} >"$scratch/constraints.txt"
mv "$scratch/constraints.txt" constraints.txt
