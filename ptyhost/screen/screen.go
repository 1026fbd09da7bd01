// Package screen is a terminal without a display.
package screen

// Handler receives what a program says to its terminal rather than draws on it.
// Its methods run inside Write and must not call back into the Screen.
type Handler interface {
	// Reply carries the answer to a terminal query, for the program's input. p is valid only during the call.
	Reply(p []byte)
	// Title carries the text of OSC 0 and 2.
	Title(title string)
	// Status carries an OSC 7501 report: the text after "7501;".
	Status(report string)
}

// ResetModes puts a real terminal back to normal after showing any screen.
const ResetModes = "\x1b[m"

// Screen is the state of one terminal. It is not safe for concurrent use.
type Screen struct{ cols, rows int }

func New(cols, rows int, _ Handler) *Screen                 { return &Screen{cols, rows} }
func (s *Screen) Write(p []byte)                            {}
func (s *Screen) WriteRelay(dst, p []byte) []byte           { return append(dst, p...) }
func (s *Screen) Resize(cols, rows int)                     { s.cols, s.rows = cols, rows }
func (s *Screen) Size() (cols, rows int)                    { return s.cols, s.rows }
func (s *Screen) SetColors(fg, bg uint32)                   {}
func (s *Screen) Snapshot(dst []byte, history bool) []byte  { return dst }
func (s *Screen) Repaint(dst []byte, cols, rows int) []byte { return dst }
func (s *Screen) Capture(history, ansi bool) []byte         { return nil }
func (s *Screen) Synchronized() bool                        { return false }
func (s *Screen) MarshalBinary() ([]byte, error)            { return nil, nil }
func Unmarshal(data []byte, h Handler) (*Screen, error)     { return New(80, 24, h), nil }
