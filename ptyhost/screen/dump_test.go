package screen

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A dump is a terminal's state in the form that frontend/oracle/dump.ts gives xterm.js's.
type dump struct {
	History, Normal, Alternate []string
	Settings                   map[string]string
}

func dumpColor(c color) string {
	if c == 0 {
		return ""
	}
	return string("-bir"[c&3]) + strconv.Itoa(int(c>>2))
}

func dumpPen(p pen) string {
	var letters, underline string
	for i, attribute := range []style{bold, dim, italic, blink, inverse, invisible, strike, overline} {
		if p.style&attribute != 0 {
			letters += string("bdikvhso"[i])
		}
	}
	if kind := p.style.underline(); kind != 0 {
		underline = strconv.Itoa(kind) + dumpColor(p.extras().underline)
	}
	_, address, _ := strings.Cut(p.extras().link, ";")
	return strings.Join([]string{letters, dumpColor(p.style.fg()), dumpColor(p.style.bg()), underline, address}, ",")
}

func dumpLines(lines iter.Seq[line], cols int) (out []string) {
	for l := range lines {
		var b strings.Builder
		if l.wrapped {
			b.WriteString("↪")
		}
		last := dumpPen(pen{})
		for part := range l.spans(0, cols) {
			if current := dumpPen(part.pen); current != last {
				b.WriteString("{" + current + "}")
				last = current
			}
			if part.kind == spanGrapheme {
				b.WriteString(string(part.text) + "|2|"[:2*part.width-1])
				continue
			}
			for x := range part.width {
				if part.kind == spanASCII {
					b.WriteByte(part.text[x])
				}
				b.WriteByte('|')
			}
		}
		out = append(out, b.String())
	}
	return out
}

func dumpScreen(s *Screen) dump {
	d := dump{History: dumpLines(s.history.all(), s.cols), Normal: dumpLines(s.normal.lines(), s.cols)}
	if s.alternate() {
		d.Alternate = dumpLines(s.buf.lines(), s.cols)
	}
	var tabs []string
	for x, stop := range s.buf.tabs {
		if stop && x > 0 {
			tabs = append(tabs, strconv.Itoa(x))
		}
	}
	current := s.pen
	if current.extras().link != "" {
		current.setLink(";link")
	}
	d.Settings = map[string]string{
		"cursor":      fmt.Sprintf("%d,%d", s.buf.x, s.buf.y),
		"region":      fmt.Sprintf("%d,%d", s.buf.top, s.buf.bottom),
		"tabs":        strings.Join(tabs, ","),
		"pen":         dumpPen(current),
		"drawing":     fmt.Sprint(s.charsets.drawing()),
		"cursorStyle": fmt.Sprint(s.cursorStyle),
		"mouse":       fmt.Sprint(s.mouse),
	}
	for name, mode := range map[string]modes{
		"cursorVisible": modeCursorVisible, "sgrMouse": modeSGRMouse, "newline": modeNewline,
		"cursorKeys": modeCursorKeys, "keypad": modeKeypad, "paste": modePaste, "insert": modeInsert,
		"origin": modeOrigin, "reverseWrap": modeReverseWrap, "focus": modeFocus,
		"synchronized": modeSynchronized, "wrap": modeWrap,
	} {
		d.Settings[name] = fmt.Sprint(s.modes.has(mode))
	}
	return d
}

// diff describes the first difference between two dumps, or returns "".
func (d dump) diff(other dump) string {
	for name, value := range other.Settings {
		if d.Settings[name] != value {
			return fmt.Sprintf("%s is %q, want %q", name, d.Settings[name], value)
		}
	}
	for _, part := range []struct {
		name      string
		got, want []string
	}{{"history", d.History, other.History}, {"normal", d.Normal, other.Normal}, {"alternate", d.Alternate, other.Alternate}} {
		if len(part.got) != len(part.want) {
			return fmt.Sprintf("%s has %d lines, want %d", part.name, len(part.got), len(part.want))
		}
		for y, want := range part.want {
			if part.got[y] != want {
				return fmt.Sprintf("%s line %d:\n got %s\nwant %s", part.name, y, part.got[y], want)
			}
		}
	}
	return ""
}

func requireSame(t *testing.T, what string, got, want dump) {
	t.Helper()
	if diff := got.diff(want); diff != "" {
		t.Fatalf("%s: %s", what, diff)
	}
}

// A recorder is a Handler that keeps what it hears.
type recorder struct{ replies, titles, reports []string }

func (r *recorder) Reply(p []byte)       { r.replies = append(r.replies, string(p)) }
func (r *recorder) Title(title string)   { r.titles = append(r.titles, title) }
func (r *recorder) Status(report string) { r.reports = append(r.reports, report) }

func (r *recorder) equal(other *recorder) bool {
	return slices.Equal(r.replies, other.replies) && slices.Equal(r.titles, other.titles) && slices.Equal(r.reports, other.reports)
}

func written(cols, rows int, output string) *Screen {
	s := New(cols, rows, nil)
	s.Write([]byte(output))
	return s
}
