package chord

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]Chord{
		"none":                {},
		"ctrl+alt+cmd+y":      {Ctrl | Alt | Cmd, Key{'y', 0x10, 'y'}},
		"Super+Option+N":      {Alt | Cmd, Key{'n', 0x2d, 'n'}},
		"ctrl+shift+0":        {Ctrl | Shift, Key{'0', 0x1d, '0'}},
		"ctrl+alt+j":          {Ctrl | Alt, Key{'j', 0x26, 'j'}},
		"ctrl+alt+p":          {Ctrl | Alt, Key{'p', 0x23, 'p'}},
		"cmd+shift+f12":       {Shift | Cmd, Key{0xf70f, 0x6f, 0xffc9}},
		"ctrl+alt+cmd+return": {Ctrl | Alt | Cmd, Key{'\r', 0x24, 0xff0d}},
	} {
		if got, ok := Parse(text); !ok || got != want {
			t.Errorf("%s = %+v, %t; want %+v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "y", "ctrl+c", "alt+shift+y", "ctrl+ctrl+y", "ctrl+alt+", "ctrl+alt+ ", "ctrl+alt+as", "ctrl+alt+f13", "ctrl+hyper+y", "ctrl+alt+é"} {
		if got, ok := Parse(text); ok {
			t.Errorf("%q was taken as %+v", text, got)
		}
	}
}

func TestEveryLetterAndDigitIsAKey(t *testing.T) {
	for _, name := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		if _, ok := keyNamed(string(name)); !ok {
			t.Errorf("%c is missing", name)
		}
	}
}
