package tui

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"foredeck/ptyhost"
)

// typed is one read of the user's terminal.
type typed []byte

// A tap gives the model the terminal's own bytes, and leaves Bubble Tea only the replies to
// its queries. Its reader would hold Esc back for 50 ms and drop parts of a paste.
type tap struct {
	*os.File
	send func(tea.Msg)
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.File.Read(p)
	read := bytes.Clone(p[:n])
	t.send(typed(read))
	if !bytes.Contains(read, []byte("\x1b[?")) {
		return 0, err
	}
	return copy(p, bytes.Join(reply.FindAll(read, -1), nil)), err
}

var reply = regexp.MustCompile(`\x1b\[\?[\d;]*\$?[a-z]`)

// An input is one key, paste, mouse event or change of focus.
type input struct {
	event uv.Event
	raw   string
}

// name gives a key as in "ctrl+a", and the wheel as "wheelup" or "wheeldown".
func (in input) name() string {
	switch event := in.event.(type) {
	case uv.KeyPressEvent:
		return event.String()
	case uv.MouseWheelEvent:
		return event.Button.String()
	}
	return ""
}

// text gives what the input would add to a field.
func (in input) text() string {
	switch event := in.event.(type) {
	case uv.KeyPressEvent:
		return event.Text
	case uv.PasteEvent:
		return event.Content
	}
	return ""
}

func (in input) isPrefix() bool {
	key, isKey := in.event.(uv.KeyPressEvent)
	return isKey && key.Mod&^locks == uv.ModCtrl && (key.Code == ']' || key.BaseCode == ']')
}

const (
	maxPaste    = ptyhost.MaxInput - len(ansi.BracketedPasteStart+ansi.BracketedPasteEnd)
	maxSequence = 64
)

// pasteTooLong stands for a paste of more than maxPaste bytes.
type pasteTooLong struct{}

// A decoder cuts what is typed into inputs, without ever waiting on a timer.
type decoder struct {
	events   uv.EventDecoder
	pending  []byte // the start of a sequence, a character or a paste
	pasting  bool
	searched int // how much of pending holds no end of the paste
	overflow bool
}

func (d *decoder) decode(read []byte) (inputs []input) {
	d.pending = append(d.pending, read...)
	for len(d.pending) > 0 {
		size, event := d.next()
		if size == 0 {
			break
		}
		in := input{event, string(d.pending[:size])}
		if _, d.pasting = event.(uv.PasteStartEvent); !d.pasting {
			inputs = append(inputs, in)
		}
		d.pending = d.pending[size:]
	}
	return inputs
}

// next decodes the start of pending. Its size is 0 if more must come first.
func (d *decoder) next() (int, uv.Event) {
	b := d.pending
	switch {
	case d.pasting:
		return d.nextPaste()
	case !utf8.FullRune(b), unfinished(b):
		return 0, nil
	case b[0] >= utf8.RuneSelf && b[0] < 0xc0: // not UTF-8, and no reason to wait for a string's end
		return 1, uv.UnknownEvent(b[:1])
	case len(b) > 1 && b[0] == ansi.ESC && b[1] != '[' && b[1] != 'O':
		// Alt with a key, since no query of ours is answered by a string. A control key is
		// taken alone, so that the prefix still works right after Esc.
		if b[1] < ' ' && !strings.ContainsRune("\r\t\b", rune(b[1])) {
			b = b[:1]
		} else if b[1] < utf8.RuneSelf {
			b = b[:2]
		}
	}
	return d.events.Decode(b)
}

// unfinished reports whether b is the start of a control sequence. "ESC [" alone is a key.
func unfinished(b []byte) bool {
	params, found := bytes.CutPrefix(b, []byte("\x1b["))
	return found && len(params) > 0 && len(params) < maxSequence && !bytes.ContainsFunc(params, func(r rune) bool { return r < ' ' || r > '?' })
}

func (d *decoder) nextPaste() (int, uv.Event) {
	const end = ansi.BracketedPasteEnd
	at := bytes.Index(d.pending[d.searched:], []byte(end))
	if at < 0 {
		if d.searched = max(len(d.pending)-len(end), 0); d.searched > maxPaste {
			d.pending, d.searched, d.overflow = d.pending[d.searched:], 0, true
		}
		return 0, nil
	}
	at += d.searched
	tooLong := d.overflow || at > maxPaste
	if d.searched, d.overflow = 0, false; tooLong {
		return at + len(end), pasteTooLong{}
	}
	return at + len(end), uv.PasteEvent{Content: string(d.pending[:at])}
}
