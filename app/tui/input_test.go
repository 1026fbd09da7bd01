package tui

import (
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"

	"foredeck/ptyhost/screen"
)

func relay(modes screen.Modes, reads ...string) (sent string) {
	var d decoder
	for _, read := range reads {
		for _, in := range d.decode([]byte(read)) {
			if mouse, is := in.event.(uv.MouseEvent); is {
				sent += encodeMouse(mouse, mouse.Mouse().X, mouse.Mouse().Y, modes)
			} else {
				sent += encode(in, modes)
			}
		}
	}
	return sent
}

func TestInputReachesTheProgramInItsModes(t *testing.T) {
	plain, kitty, xterm := screen.Modes{}, screen.Modes{KeyFlags: 1}, screen.Modes{OtherKeys: 2}
	clicks := screen.Modes{Mouse: screen.MouseClicks, SGRMouse: true}
	for _, c := range []struct {
		name        string
		modes       screen.Modes
		typed, want string
	}{
		{"Esc, with nothing after it", plain, "\x1b", "\x1b"},
		{"Esc twice", plain, "\x1b\x1b", "\x1b\x1b"},
		{"kitty's Esc", plain, "\x1b[27u", "\x1b"},
		{"kitty's Ctrl-C under Num Lock", plain, "\x1b[99;133u", "\x03"},
		{"Ctrl-C on a Russian layout", plain, "\x1b[1089::99;5u", "\x03"},
		{"xterm's Ctrl-C", plain, "\x1b[27;5;99~", "\x03"},
		{"xterm's capital", plain, "\x1b[27;2;65~", "A"},
		{"xterm's Shift-Space", plain, "\x1b[27;2;32~", " "},
		{"Shift-Enter", plain, "\x1b[27;2;13~", "\x1b\r"},
		{"Shift-Enter, for kitty's protocol", kitty, "\x1b[27;2;13~", "\x1b[13;2u"},
		{"Shift-Enter, for xterm's", xterm, "\x1b[13;2u", "\x1b[27;2;13~"},
		{"Shift-Tab", plain, "\x1b[9;2u\x1b[Z", "\x1b[Z\x1b[Z"},
		{"Alt keys that look like strings", plain, "\x1bP\x1b]\x1b_\x1bXa", "\x1bP\x1b]\x1b_\x1bXa"},
		{"Alt-O", plain, "\x1bO", "\x1bO"},
		{"Alt-[", plain, "\x1b[", "\x1b["},
		{"Alt-Shift-comma", plain, "\x1b[44:60;4u", "\x1b<"},
		{"Alt-Backspace", plain, "\x1b[127;3u", "\x1b\x7f"},
		{"Ctrl-Space", plain, "\x1b[32;5u", "\x00"},
		{"Super-K", plain, "\x1b[107;9u", ""},
		{"the keypad's Enter", plain, "\x1b[57414u", "\r"},
		{"arrows", screen.Modes{CursorKeys: true}, "\x1b[A\x1b[1;129B\x1b[1;5C", "\x1bOA\x1bOB\x1b[1;5C"},
		{"function keys", plain, "\x1b[P\x1b[13~\x1b[15;2~\x1b[3~", "\x1bOP\x1bOR\x1b[15;2~\x1b[3~"},
		{"text", plain, "é👩‍👩‍👧한\xff\x90a", "é👩‍👩‍👧한\xff\x90a"},
		{"replies to our queries", plain, "\x1b[?1u\x1b[?2026;2$y\x1b[?1;2c", ""},
		{"unwanted focus", plain, "\x1b[I", ""},
		{"focus", screen.Modes{Focus: true}, "\x1b[I\x1b[O", "\x1b[I\x1b[O"},
		{"an unwanted click", plain, "\x1b[<0;3;4M", ""},
		{"a click without its drag", clicks, "\x1b[<0;3;4M\x1b[<32;4;4M\x1b[<0;4;4m", "\x1b[<0;3;4M\x1b[<0;4;4m"},
		{"the wheel", clicks, "\x1b[<65;3;4M", "\x1b[<65;3;4M"},
		{"the old mouse encoding", screen.Modes{Mouse: screen.MouseClicks}, "\x1b[<0;100;4M\x1b[<0;100;4m", "\x1b[M \x84$\x1b[M#\x84$"},
	} {
		if got := relay(c.modes, c.typed); got != c.want {
			t.Errorf("%s: sent %q, want %q", c.name, got, c.want)
		}
	}
}

func TestInputMayArriveInPieces(t *testing.T) {
	const typed = "é\x1b[13;2u\x1b[200~a\x1b[201\x1d\x1b[200~\xff\x1b[201~\x1b[200~\x1b[201~z"
	modes := screen.Modes{BracketedPaste: true, KeyFlags: 1}
	for cut := range len(typed) {
		head := typed[:cut]
		if strings.HasSuffix(head, "\x1b") || strings.HasSuffix(head, "\x1b[") {
			continue // outside a paste, those are keys
		}
		if got := relay(modes, head, typed[cut:]); got != typed {
			t.Errorf("cut at %d: sent %q", cut, got)
		}
	}
}

func TestOverlongPasteIsRefusedWhole(t *testing.T) {
	var d decoder
	inputs := d.decode([]byte("\x1b[200~"))
	piece := []byte(strings.Repeat("x", 4096))
	for range 3 * maxPaste / len(piece) {
		inputs = append(inputs, d.decode(piece)...)
		if len(d.pending) > maxPaste+2*len(piece) {
			t.Fatalf("it holds %d bytes", len(d.pending))
		}
	}
	inputs = append(inputs, d.decode([]byte("\x1b[201~a"))...)
	if len(inputs) != 2 || inputs[0].event != (pasteTooLong{}) || inputs[1].name() != "a" {
		t.Errorf("got %d inputs", len(inputs))
	}
}
