// Package screen is a terminal without a display. It keeps what a program has
// drawn, answers the program's queries, and brings any viewer to the same state.
//
// The model behaves as xterm.js does. A viewer is sent only the sequences that
// the model carried out, so whatever the model does not know has no effect on
// either side. Where xterm.js gets a sequence wrong, the viewer is sent an
// equivalent that it gets right.
package screen

// Limits. Input beyond them is cut off and costs no memory.
const (
	MaxCols      = 2000
	MaxRows      = 1000
	HistoryLines = 10000
	// MaxString bounds the text of an OSC or DCS sequence, in bytes. A longer one is discarded whole.
	MaxString = 1 << 20

	minCols         = 2        // room for a wide character
	maxHistoryBytes = 32 << 20 // reached only by lines crammed with links
	maxSequence     = 256      // bytes in a CSI or ESC sequence
	maxParams       = 32
	maxParam        = 9999
	maxGrapheme     = 64   // bytes in one cell
	maxLabel        = 4096 // bytes in a title or a link
	maxStack        = 10   // pushed titles, or pushed keyboard flags
)

// Handler receives what a program says to its terminal rather than draws on it.
// Its methods run inside Write and must not call back into the Screen.
type Handler interface {
	// Reply carries the answer to a terminal query, for the program's input.
	Reply(p []byte)
	// Title carries the text of OSC 0 and 2.
	Title(title string)
	// Status carries an OSC 7501 report: the text after "7501;".
	// The "?" query is answered through Reply instead.
	Status(report string)
}

type deaf struct{}

func (deaf) Reply([]byte)  {}
func (deaf) Title(string)  {}
func (deaf) Status(string) {}

// Screen is the state of one terminal. It is not safe for concurrent use.
type Screen struct {
	handler Handler
	parser

	cols    int
	buf     *buffer // normal, or the alternate screen
	normal  *buffer
	history history

	pen          pen
	charsets     charsets
	grapheme     grapheme
	graphemeSize int // bytes in the cell that grapheme describes

	modes       modes
	mouse       Mouse
	cursorStyle int // as in DECSCUSR
	otherKeys   int // xterm's modifyOtherKeys level

	title  string
	titles []string
	fg, bg uint32
	bells  int
}

// New returns a blank screen. The size is brought within 2x1 and MaxCols x MaxRows.
// With a nil Handler, queries go unanswered.
func New(cols, rows int, h Handler) *Screen {
	if h == nil {
		h = deaf{}
	}
	s := &Screen{handler: h, fg: 0xe6e6e6, bg: 0x16181d}
	s.cols, rows = clampSize(cols, rows)
	s.reset(rows)
	return s
}

func clampSize(cols, rows int) (int, int) {
	return clamp(cols, minCols, MaxCols), clamp(rows, 1, MaxRows)
}

func clamp(v, low, high int) int { return max(low, min(v, high)) }

func (s *Screen) reset(rows int) {
	s.normal = newBuffer(s.cols, rows, 0)
	s.buf = s.normal
	s.history = history{}
	s.pen, s.charsets = pen{}, 0
	s.modes, s.mouse, s.cursorStyle, s.otherKeys = defaultModes, MouseOff, 0, 0
}

// Write carries out a program's output. p may end anywhere.
func (s *Screen) Write(p []byte) { s.parse(p) }

// WriteRelay is Write, and appends to dst what a viewer that is in step must be
// sent. That leaves out queries, status reports and whatever is unsafe to
// forward, and holds only whole sequences and whole UTF-8, so a viewer can join
// with a Snapshot between any two calls and never answers a query.
func (s *Screen) WriteRelay(dst, p []byte) []byte {
	s.relay, s.relaying = dst, true
	s.parse(p)
	dst, s.relay, s.relaying = s.relay, nil, false
	return dst
}

// Size returns the screen's size in cells.
func (s *Screen) Size() (cols, rows int) { return s.cols, len(s.buf.rows) }

// Synchronized reports whether the program is inside a synchronized update (mode 2026).
func (s *Screen) Synchronized() bool { return s.modes.has(modeSynchronized) }

// Bells counts the times that the program has rung the bell. A saved screen starts again at zero.
func (s *Screen) Bells() int { return s.bells }

func (s *Screen) alternate() bool { return s.buf != s.normal }
