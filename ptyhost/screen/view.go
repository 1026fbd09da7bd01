package screen

import "bytes"

// Cursor is where the cursor is, counted from zero, and how it looks.
type Cursor struct {
	X, Y    int
	Visible bool
	// Style is 0 for the viewer's own, then a blinking and a steady block (1, 2),
	// underline (3, 4) and bar (5, 6).
	Style int
}

// Cursor returns the cursor.
func (s *Screen) Cursor() Cursor {
	return Cursor{min(s.buf.x, s.cols-1), s.buf.y, s.modes.has(modeCursorVisible), s.cursorStyle}
}

// Modes says how the program wants its input encoded.
type Modes struct {
	CursorKeys     bool // arrows send SS3 rather than CSI
	Keypad         bool
	BracketedPaste bool
	Focus          bool
	Mouse          Mouse
	SGRMouse       bool
	KeyFlags       int  // of the kitty keyboard protocol
	OtherKeys      int  // xterm's modifyOtherKeys level
	Alternate      bool // the alternate screen is showing
}

// Modes returns the input modes.
func (s *Screen) Modes() Modes {
	return Modes{
		CursorKeys:     s.modes.has(modeCursorKeys),
		Keypad:         s.modes.has(modeKeypad),
		BracketedPaste: s.modes.has(modePaste),
		Focus:          s.modes.has(modeFocus),
		Mouse:          s.mouse,
		SGRMouse:       s.modes.has(modeSGRMouse),
		KeyFlags:       s.buf.keyFlags,
		OtherKeys:      s.otherKeys,
		Alternate:      s.alternate(),
	}
}

// Row returns visible row y as text that fills the screen's width, styled with
// SGR and OSC 8 only, and ending in a neutral pen. A row off the screen is blank.
func (s *Screen) Row(y int) string { return string(s.AppendRow(nil, y)) }

// AppendRow appends what Row returns.
func (s *Screen) AppendRow(dst []byte, y int) []byte {
	var l line
	if 0 <= y && y < len(s.buf.rows) {
		l = s.buf.rows[y].line()
	}
	p := painter{out: dst}
	for part := range l.spans(0, s.cols) {
		if part.kind == spanBlank {
			p.setPen(part.pen)
			p.out, p.grapheme = append(p.out, spaces[:part.width]...), 0
		} else {
			p.text(part)
		}
	}
	p.setPen(pen{})
	return p.out
}

// Capture returns the visible screen as lines of text, after the history if
// asked. Blanks at the end of a line and blank lines at the end are left out.
// With ansi, the text keeps its styles and links.
func (s *Screen) Capture(history, ansi bool) []byte {
	var p painter
	end := 0
	add := func(l line) {
		start := len(p.out)
		p.transcribe(l, ansi)
		if p.control("\n"); len(p.out) > start+1 {
			end = len(p.out)
		}
	}
	if history {
		p.out = make([]byte, 0, s.history.paintedSize())
		for l := range s.history.all() {
			add(l)
		}
	}
	for l := range s.buf.lines() {
		add(l)
	}
	return p.out[:end]
}

// spaces stand for blanks where the cursor cannot be moved.
var spaces = bytes.Repeat([]byte{' '}, MaxCols)

// transcribe writes a line up to the last cell that shows something.
func (p *painter) transcribe(l line, styled bool) {
	end, endPen := len(p.out), pen{}
	for r := (reader{data: l.data, inRuns: true}); r.next(); {
		if r.kind == spanBlank {
			r.text = spaces[:r.width]
		}
		if styled {
			p.setPen(r.pen)
		}
		p.out = append(p.out, r.text...)
		if p.pen.style.showsOnSpace() {
			end, endPen = len(p.out), p.pen
		} else if shown := len(bytes.TrimRight(r.text, " ")); shown > 0 {
			end, endPen = len(p.out)-len(r.text)+shown, p.pen
		}
	}
	p.out, p.pen = p.out[:end], endPen
	p.setPen(pen{})
}

func (st style) showsOnSpace() bool {
	return st.bg() != 0 || st&(inverse|underlineMask|strike|overline) != 0
}
