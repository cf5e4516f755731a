#!/bin/sh
# For macOS: double-click to serve Hotseat on this Wi-Fi, and open it in the browser.
exec "$(dirname -- "$0")/scripts/run" --lan --open "$@"
