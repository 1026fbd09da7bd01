package tui

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"foredeck/ptyhost/screen"
)

const locks = uv.ModCapsLock | uv.ModNumLock | uv.ModScrollLock

// encode gives what a terminal in these modes would send for a key, a paste or a change of focus.
func encode(in input, modes screen.Modes) string {
	switch event := in.event.(type) {
	case uv.KeyPressEvent:
		return encodeKey(uv.Key(event), in.raw, modes)
	case uv.PasteEvent:
		if modes.BracketedPaste {
			return ansi.BracketedPasteStart + event.Content + ansi.BracketedPasteEnd
		}
		return event.Content
	case uv.FocusEvent, uv.BlurEvent:
		if modes.Focus {
			return in.raw
		}
	case uv.UnknownEvent, uv.UnknownCsiEvent, uv.UnknownSs3Event, uv.MultiEvent:
		return in.raw
	}
	return ""
}

var (
	cursorKeys   = map[rune]byte{uv.KeyUp: 'A', uv.KeyDown: 'B', uv.KeyRight: 'C', uv.KeyLeft: 'D', uv.KeyBegin: 'E', uv.KeyEnd: 'F', uv.KeyHome: 'H'}
	letterKeys   = map[rune]byte{uv.KeyF1: 'P', uv.KeyF2: 'Q', uv.KeyF3: 'R', uv.KeyF4: 'S'}
	numberedKeys = map[rune]int{
		uv.KeyInsert: 2, uv.KeyDelete: 3, uv.KeyPgUp: 5, uv.KeyPgDown: 6, uv.KeyF5: 15, uv.KeyF6: 17,
		uv.KeyF7: 18, uv.KeyF8: 19, uv.KeyF9: 20, uv.KeyF10: 21, uv.KeyF11: 23, uv.KeyF12: 24,
	}
	// twins are the main keys that others stand for.
	twins = map[rune]rune{
		uv.KeyKpEnter: uv.KeyEnter, uv.KeyKpUp: uv.KeyUp, uv.KeyKpDown: uv.KeyDown, uv.KeyKpLeft: uv.KeyLeft, uv.KeyKpRight: uv.KeyRight,
		uv.KeyKpHome: uv.KeyHome, uv.KeyKpEnd: uv.KeyEnd, uv.KeyKpPgUp: uv.KeyPgUp, uv.KeyKpPgDown: uv.KeyPgDown,
		uv.KeyKpInsert: uv.KeyInsert, uv.KeyKpDelete: uv.KeyDelete, uv.KeyKpBegin: uv.KeyBegin,
	}
)

// encodeKey translates from the user's terminal, which has been asked to tell all keys apart,
// for a program that may not have asked for that.
func encodeKey(key uv.Key, raw string, modes screen.Modes) string {
	key.Code, key.Mod = cmp.Or(twins[key.Code], key.Code), key.Mod&^locks
	held := 1 + int(key.Mod&(uv.ModShift|uv.ModAlt|uv.ModCtrl)) // the bits are xterm's
	if key.Mod&(uv.ModSuper|uv.ModMeta) != 0 {
		held += 8
	}
	letter, number := cmp.Or(cursorKeys[key.Code], letterKeys[key.Code]), numberedKeys[key.Code]
	extended := strings.HasPrefix(raw, "\x1b[27;") || strings.HasPrefix(raw, "\x1b[") && strings.HasSuffix(raw, "u")
	switch {
	case letter != 0 && held > 1:
		return fmt.Sprintf("\x1b[1;%d%c", held, letter)
	case letter != 0 && (modes.CursorKeys || letterKeys[key.Code] != 0):
		return fmt.Sprintf("\x1bO%c", letter)
	case letter != 0:
		return fmt.Sprintf("\x1b[%c", letter)
	case number != 0 && held > 1:
		return fmt.Sprintf("\x1b[%d;%d~", number, held)
	case number != 0:
		return fmt.Sprintf("\x1b[%d~", number)
	case !extended:
		return raw
	case key.Code > unicode.MaxRune, key.Text != "" && key.Mod&^uv.ModShift == 0:
		return key.Text
	case modes.KeyFlags != 0 && held == 1 && key.Code == uv.KeyEscape:
		return "\x1b[27u"
	case modes.KeyFlags != 0 && held > 1:
		return fmt.Sprintf("\x1b[%d;%du", unicode.ToLower(key.Code), held)
	case modes.OtherKeys == 2 && held > 1:
		return fmt.Sprintf("\x1b[27;%d;%d~", held, key.Code)
	case held > 8:
		return "" // typing the bare letter of ⌘K would be worse than nothing
	}
	return plainKey(key)
}

// plainKey encodes a key as a terminal without extensions does.
func plainKey(key uv.Key) string {
	shift, ctrl, alt := key.Mod.Contains(uv.ModShift), key.Mod.Contains(uv.ModCtrl), key.Mod.Contains(uv.ModAlt)
	code := key.Code
	if shift {
		code = cmp.Or(key.ShiftedCode, unicode.ToUpper(code))
	}
	switch {
	case code == uv.KeyEnter && shift:
		return "\x1b\r" // as the window sends it: agents take it for a new line
	case code == uv.KeyTab && shift:
		return "\x1b[Z"
	case ctrl && code > unicode.MaxASCII && key.BaseCode != 0: // another alphabet's layout
		code = controlCode(key.BaseCode)
	case ctrl:
		code = controlCode(code)
	}
	if alt {
		return "\x1b" + string(code)
	}
	return string(code)
}

func controlCode(r rune) rune {
	switch {
	case r >= '@' && r <= '~', r == ' ':
		return r & 0x1f
	case r >= '3' && r <= '7':
		return r - '3' + ansi.ESC
	case r == '2':
		return ansi.NUL
	case r == '/', r == '-':
		return ansi.US
	case r == '8', r == '?':
		return ansi.DEL
	case r == uv.KeyBackspace:
		return ansi.BS
	}
	return r
}

// encodeMouse reports an event at the pane's cell x, y, if the program wants that kind.
func encodeMouse(event uv.MouseEvent, x, y int, modes screen.Modes) string {
	mouse := event.Mouse()
	_, motion := event.(uv.MouseMotionEvent)
	_, release := event.(uv.MouseReleaseEvent)
	needs := screen.MouseClicks
	switch _, press := event.(uv.MouseClickEvent); {
	case press:
		needs = screen.MousePresses
	case motion && mouse.Button == uv.MouseNone:
		needs = screen.MouseMoves
	case motion:
		needs = screen.MouseDrags
	}
	if modes.Mouse < needs {
		return ""
	}
	if release && !modes.SGRMouse {
		mouse.Button = uv.MouseNone
	}
	button := ansi.EncodeMouseButton(mouse.Button, motion, mouse.Mod.Contains(uv.ModShift), mouse.Mod.Contains(uv.ModAlt), mouse.Mod.Contains(uv.ModCtrl))
	const offset, farthest = ' ', 0xff - ' ' - 1 // the old encoding has one byte for each number
	switch {
	case modes.SGRMouse:
		return ansi.MouseSgr(button, x, y, release)
	case max(x, y) > farthest:
		return ""
	}
	return string([]byte{ansi.ESC, '[', 'M', button + offset, byte(x + 1 + offset), byte(y + 1 + offset)})
}
