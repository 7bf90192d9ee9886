#!/usr/bin/env bash
# ./dev package: builds build/diastole_VERSION_ARCH.deb from a copy of the source, and checks it.
# Needs: debhelper dh-python lintian desktop-file-utils appstream
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/diastole" build
tar -c --anchored --exclude='./build*' --exclude=./.git . | tar -x -C "$work/diastole"
(cd "$work/diastole" && DEB_BUILD_OPTIONS="noautodbgsym ${DEB_BUILD_OPTIONS:-}" dpkg-buildpackage --build=binary --no-sign) >&2

share=$work/diastole/debian/diastole/usr/share
desktop-file-validate "$share"/applications/*.desktop >&2
appstreamcli validate --no-net "$share"/metainfo/*.xml >&2
lintian --fail-on error "$work"/*.changes >&2
package=$(basename "$work"/diastole_*.deb)
cp "$work/$package" build/
echo "build/$package"
