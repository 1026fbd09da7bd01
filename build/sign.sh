#!/bin/sh
# Signs a bundle from the inside out: build/sign.sh IDENTITY BUNDLE. The identity - is ad hoc.
set -eu
identity=$1 bundle=$2

set -- --force --sign "$identity"
# Notarisation needs the hardened runtime and a timestamp.
[ "$identity" = - ] || set -- "$@" --options runtime --timestamp --entitlements "$(dirname "$0")/entitlements.plist"

for name in foredeck foredeck-host foredeck-hook; do
	codesign "$@" --identifier "app.foredeck.$name" "$bundle/Contents/MacOS/$name"
done
codesign "$@" "$bundle"
codesign --verify --deep --strict "$bundle"
