#!/bin/sh
# Makes a virtual environment at $1, unless a working one is there. PYTHON picks the interpreter.
set -eu
venv=$1
new_enough='import sys; sys.exit(sys.version_info < (3, 11))'

if "$venv/bin/python" -c "import pip; $new_enough" 2>/dev/null; then
  exit 0
fi

found=
for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
  if "$python" -c "$new_enough" 2>/dev/null; then
    found=$python
    if "$python" -c 'import ensurepip' 2>/dev/null; then
      # Clear a broken environment, but never a folder that is something else.
      if [ -f "$venv/pyvenv.cfg" ]; then
        exec "$python" -m venv --clear "$venv"
      fi
      exec "$python" -m venv "$venv"
    fi
  fi
done

if [ -n "$found" ]; then
  echo "$found cannot make a virtual environment. Try: sudo apt install python3-venv" >&2
else
  echo "Fraylog needs Python 3.11 or later, and none is on PATH." >&2
  echo "Install one, or name it: make run PYTHON=/path/to/python3" >&2
fi
exit 1
