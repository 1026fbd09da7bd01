#!/bin/sh
# Installs the system packages that one job needs, and only those that are missing.
#   desktop  building the window
#   test     the tests and benchmarks
set -eu

missing=""

# need PACKAGE CHECK...: notes PACKAGE as missing unless CHECK succeeds.
need() {
	package=$1
	shift
	"$@" >/dev/null 2>&1 || missing="$missing $package"
}

case "$(uname)-$1" in
Darwin-desktop) ;;
Darwin-test)
	need tmux command -v tmux
	"$(dirname "$0")/../frontend/node_modules/.bin/playwright" install chromium # quick if it is there
	;;
Linux-desktop)
	need pkg-config command -v pkg-config
	need libgtk-3-dev pkg-config --exists gtk+-3.0
	need libwebkit2gtk-4.1-dev pkg-config --exists webkit2gtk-4.1
	;;
Linux-test)
	need chromium command -v chromium
	need tmux command -v tmux
	need gh command -v gh
	need procps command -v ps
	need xvfb command -v Xvfb
	need xauth command -v xauth
	need xdotool command -v xdotool
	need openbox command -v openbox
	need dbus-x11 command -v dbus-launch
	# The library's package is named after its version; this one brings it in on every release.
	need gnustep-gui-runtime sh -c 'ls /usr/lib/libgnustep-gui.so.* || ls /usr/lib/*/libgnustep-gui.so.*'
	need fonts-dejavu-core test -d /usr/share/fonts/truetype/dejavu
	;;
*)
	echo "usage: build/setup.sh desktop|test, on Linux or macOS" >&2
	exit 2
	;;
esac

[ -n "$missing" ] || exit 0
echo "Installing:$missing"
# shellcheck disable=SC2086 # one word for each package
if [ "$(uname)" = Darwin ]; then
	brew install $missing
elif command -v apt-get >/dev/null; then
	[ "$(id -u)" = 0 ] && sudo="" || sudo=sudo
	$sudo apt-get update -qq
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
else
	echo "Install your distribution's equivalent of these Debian packages, then try again:$missing" >&2
	exit 1
fi
