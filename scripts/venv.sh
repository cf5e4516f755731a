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

# install_with INSTALLER ARGUMENT...
install_with() (
  installer=$1
  shift
  cd "$root" && "$venv/bin/python" -m $installer install --quiet --disable-pip-version-check \
    --constraint constraints.txt "$@"
)

# install_hotseat [EXTRA]
install_hotseat() {
  stamp=$venv/installed-${1:-base}
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    return
  fi
  echo "Installing into $venv ..." >&2
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 || make_venv
  if [ $# = 0 ]; then
    install_with pip --editable .
  else
    # The tests' tools are many, and uv is far quicker. But it does not read pip's settings.
    { install_with pip uv && install_with "uv pip" --editable ".[$1]"; } ||
      install_with pip --editable ".[$1]"
  fi
  echo "$wanted" >"$stamp"
}
