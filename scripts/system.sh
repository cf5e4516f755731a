# Sourced by the other scripts: installs system packages where it may, or says what is missing.
PATH=$PATH:/usr/sbin

has() {
  for program; do
    command -v "$program" >/dev/null && return
  done
  return 1
}

has_package() {
  case $1 in
    chromium-headless-shell) has "$1" chromium chromium-browser google-chrome google-chrome-stable ;;
    postgresql) has initdb /usr/lib/postgresql/*/bin/initdb ;;
    # The layout tests need a font with Arial's widths.
    fonts-liberation) ! has apt-get || fc-list 2>/dev/null | grep -qE 'Liberation Sans|Arial' ;;
    webkit2gtk-driver) has WebKitWebDriver ;;
    firefox-esr) has "$1" firefox ;;
    xvfb) has xvfb-run ;;
    gettext) has msgfmt ;;
    poppler-utils) has pdftoppm ;;
    *) has "$1" ;;
  esac
}

# install_system_packages DEBIAN-PACKAGE...
install_system_packages() {
  missing=
  for package; do
    has_package "$package" || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  [ "$(id -u)" = 0 ] && as_root= || as_root="sudo -n"
  if has apt-get && $as_root true 2>/dev/null; then
    echo "Installing$missing ..." >&2
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends $missing >/dev/null && return
  fi
  echo "These programs are missing:$missing" >&2
  echo "On Debian: sudo apt-get install$missing" >&2
  echo "Elsewhere, install them with your package manager and put them on PATH." >&2
  return 1
}
