#!/bin/sh
# Takes Debian package names, and installs those that are missing. Without apt it lists them.
set -eu

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. Install its equivalents of these Debian packages:"
    printf '    %s\n' "$@"
    exit 0
fi

missing=
for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
        missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "Every package is installed already."
    exit 0
fi

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing:$missing"
# One unreachable source fails the update, yet the others may hold all that is needed.
$as_root apt-get update -qq || true
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
