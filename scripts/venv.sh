# Sourced by the other scripts: makes .venv, and installs again only when the requirements change.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

find_python() {
  for candidate in ${PYTHON:-} python3 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "Hotseat needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
  return 1
}

make_venv() {
  python=$(find_python)
  "$python" -m venv --clear "$venv" && return
  echo "Python's venv module is missing. On Debian or Ubuntu: sudo apt-get install python3-venv" >&2
  return 1
}

# install_hotseat [EXTRA]
install_hotseat() {
  stamp=$venv/installed-${1:-base}
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    return
  fi
  echo "Installing into $venv ..." >&2
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 || make_venv
  # Most of what the tests' tools contain is never imported, so it is not compiled ahead.
  (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    ${1:+--no-compile} --constraint constraints.txt --editable ".${1:+[$1]}")
  echo "$wanted" >"$stamp"
}
