// Package chord reads keyboard shortcuts, such as ctrl+alt+cmd+y.
package chord

import (
	"slices"
	"strings"
)

// Off is how a setting says that there is no shortcut.
const Off = "none"

// Expects describes, for a refusal, what Parse accepts.
const Expects = Off + ", or a letter, digit, f1 to f12, space or return after two or more of ctrl, alt, shift and cmd " +
	"that include ctrl or cmd, as in ctrl+alt+cmd+y"

// Modifiers is a set of modifier keys.
type Modifiers uint8

const (
	Ctrl Modifiers = 1 << iota
	Alt
	Shift
	Cmd // Super on Linux
)

var modifiers = map[string]Modifiers{"ctrl": Ctrl, "alt": Alt, "option": Alt, "shift": Shift, "cmd": Cmd, "super": Cmd}

// Mask gives the set in a platform's own bits.
func (m Modifiers) Mask(ctrl, alt, shift, cmd uint32) (mask uint32) {
	for i, bit := range []uint32{ctrl, alt, shift, cmd} {
		if m&(1<<i) != 0 {
			mask |= bit
		}
	}
	return mask
}

// Key is one key, as each platform knows it.
type Key struct {
	// Character is the key's AppKit key equivalent.
	Character rune
	// MacCode is its place on a US keyboard: kVK_ in Carbon's Events.h.
	MacCode uint32
	// Keysym is its X11 symbol.
	Keysym uint32
}

// Chord is a key with modifiers. The zero value is no shortcut.
type Chord struct {
	Modifiers
	Key
}

// Parse reads a chord, or Off. One modifier is too few: such a chord would be taken from
// every program, and macOS refuses those that have neither Control nor Command.
func Parse(text string) (c Chord, ok bool) {
	if text == Off {
		return Chord{}, true
	}
	parts := strings.Split(strings.ToLower(text), "+")
	last := len(parts) - 1
	for _, name := range parts[:last] {
		modifier := modifiers[name]
		if modifier == 0 || c.Modifiers&modifier != 0 {
			return Chord{}, false
		}
		c.Modifiers |= modifier
	}
	if c.Key, ok = keyNamed(parts[last]); !ok || last < 2 || c.Modifiers&(Ctrl|Cmd) == 0 {
		return Chord{}, false
	}
	return c, true
}

// macLayout has each letter and digit at the index that is its key code.
const macLayout = "asdfhgzxcv bqweryt123465 97 80 ou ip lj k    nm"

var (
	functionKeys  = strings.Fields("f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12")
	functionCodes = []uint32{0x7a, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6d, 0x67, 0x6f}
)

func keyNamed(name string) (Key, bool) {
	if i := slices.Index(functionKeys, name); i >= 0 {
		return Key{0xf704 + rune(i), functionCodes[i], 0xffbe + uint32(i)}, true
	}
	switch code := strings.Index(macLayout, name); {
	case name == "space":
		return Key{' ', 0x31, ' '}, true
	case name == "return":
		return Key{'\r', 0x24, 0xff0d}, true
	case len(name) == 1 && name != " " && code >= 0:
		return Key{rune(name[0]), uint32(code), uint32(name[0])}, true
	}
	return Key{}, false
}
