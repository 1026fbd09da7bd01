#!/bin/sh
# Installs the launcher, its icon and the Stream Deck's udev rule on Linux: build/install-desktop.sh PREFIX.
set -eu
mkdir -p "$1/share/applications"
prefix=$(cd "$1" && pwd) here=$(dirname "$0")

# The launcher names the binary in full, since a desktop's PATH may lack the prefix.
program=$(printf %s "$prefix/bin/foredeck-desktop" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
cat >"$prefix/share/applications/foredeck.desktop" <<END
[Desktop Entry]
Type=Application
Name=Foredeck
Comment=Run many coding agents, and see which one needs you
Exec="$program"
Icon=foredeck
Categories=Development;
StartupWMClass=foredeck
END
install -D -m 644 "$here/appicon.svg" "$prefix/share/icons/hicolor/scalable/apps/foredeck.svg"

rule=$prefix/lib/udev/rules.d/70-foredeck-deck.rules
install -D -m 644 "$here/70-foredeck-deck.rules" "$rule"
case $prefix in
/usr | /usr/local) ;;
*) echo "udev does not look under $prefix. To use a Stream Deck: sudo cp '$rule' /etc/udev/rules.d/" ;;
esac
