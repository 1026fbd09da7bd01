package screen

import "unicode/utf8"

const (
	bel = 0x07
	can = 0x18
	sub = 0x1a
	esc = 0x1b
	del = 0x7f
)

// A verdict says what viewers are sent for a piece of input.
type verdict bool

const (
	forward verdict = true  // the input itself
	replace verdict = false // parser.substitute, which is empty unless the handler added to it
)

type state uint8

const (
	stateText state = iota
	stateUTF8
	stateEscape
	stateCSI
	stateOSC
	stateDCS
	stateOtherString // APC, PM and SOS
)

// The parser takes text and whole control sequences straight from the input.
// Anything rarer, or cut by the end of a write, is collected first.
type parser struct {
	state     state
	collected []byte
	tooLong   bool // the sequence passed its limit and is being skipped
	csi       csi

	relaying   bool
	relay      []byte
	substitute []byte
}

func (s *Screen) parse(p []byte) {
	for len(p) > 0 {
		switch s.state {
		case stateText:
			p = s.parseText(p)
		case stateUTF8:
			p = s.collectRune(p)
		case stateEscape, stateCSI:
			p = s.collectSequence(p)
		default:
			p = s.collectString(p)
		}
	}
}

// parseText runs until something must be collected, and returns the rest of p.
func (s *Screen) parseText(p []byte) []byte {
	sent := 0 // forwarding is put off, so that most writes relay in one copy
	for i := 0; i < len(p); {
		n, v := 1, forward
		switch b := p[i]; {
		case b == esc:
			if n = s.csi.parse(p[i:]); n > 0 {
				if s.csi.final == 'b' { // REP prints, so it relays at once
					s.send(p[sent:i])
					sent = i
				}
				v = s.controlSequence()
			}
		case b < ' ':
			v = s.control(b)
		default:
			n = s.printRun(p[i:])
		}
		if n == 0 {
			s.send(p[sent:i])
			s.state = stateUTF8
			if p[i] == esc {
				s.begin(stateEscape, esc)
				i++
			}
			return p[i:]
		}
		if v == replace {
			s.send(p[sent:i])
			s.settle(replace, nil)
			sent = i + n
		} else if p[i] <= esc {
			s.grapheme = 0
		}
		i += n
	}
	s.send(p[sent:])
	return nil
}

func (s *Screen) send(p []byte) {
	if s.relaying {
		s.relay = append(s.relay, p...)
	}
}

// settle relays a piece of input or its substitute. Only a control that viewers
// see ends the current grapheme, since they could not know of any other.
func (s *Screen) settle(v verdict, input []byte) {
	if v == replace {
		input, s.substitute = s.substitute, s.substitute[:0]
	}
	if len(input) > 0 && input[0] < ' ' {
		s.grapheme = 0
	}
	s.send(input)
}

func (s *Screen) begin(next state, first ...byte) {
	if cap(s.collected) > maxLabel {
		s.collected = nil
	}
	s.state, s.collected, s.tooLong = next, append(s.collected[:0], first...), false
}

func (s *Screen) collect(p []byte, limit int) {
	if s.tooLong = s.tooLong || len(s.collected)+len(p) > limit; !s.tooLong {
		s.collected = append(s.collected, p...)
	}
}

// collectRune prints one code point. Invalid UTF-8 is dropped, as in xterm.js.
func (s *Screen) collectRune(p []byte) []byte {
	for len(p) > 0 && !utf8.FullRune(s.collected) {
		if len(s.collected) > 0 && utf8.RuneStart(p[0]) {
			s.begin(stateText)
			return p
		}
		s.collected, p = append(s.collected, p[0]), p[1:]
	}
	if utf8.FullRune(s.collected) {
		if r, size := utf8.DecodeRune(s.collected); r != utf8.RuneError || size > 1 {
			s.print(r)
		}
		s.begin(stateText)
	}
	return p
}

// collectSequence gathers an ESC or CSI sequence. Controls inside it act at once.
func (s *Screen) collectSequence(p []byte) []byte {
	for i, b := range p {
		opening := s.state == stateEscape && len(s.collected) == 1
		switch {
		case b == esc, b == can, b == sub, b > del:
			s.begin(stateText)
			return p[i:]
		case b < ' ', b == del:
			s.settle(s.control(b), p[i:i+1])
		case opening && b == '[':
			s.begin(stateCSI, esc, b)
		case opening && stringOpeners[b] != stateText:
			s.begin(stringOpeners[b])
			return p[i+1:]
		case b < '0', s.state == stateCSI && b < '@':
			s.collect(p[i:i+1], maxSequence)
		default:
			s.collect(p[i:i+1], maxSequence)
			s.endSequence()
			return p[i+1:]
		}
	}
	return nil
}

var stringOpeners = [del]state{
	']': stateOSC, 'P': stateDCS, 'X': stateOtherString, '^': stateOtherString, '_': stateOtherString,
}

func (s *Screen) endSequence() {
	switch {
	case s.tooLong:
	case s.state == stateEscape:
		s.settle(s.escape(s.collected[1:]), s.collected)
	case s.csi.parse(s.collected) > 0:
		s.settle(s.controlSequence(), s.collected)
	}
	s.begin(stateText)
}

// collectString gathers the text of an OSC or DCS sequence and skips that of
// the others. The 8-bit terminator is not honoured: 0x9C is also a byte of
// characters such as U+2733, with which Claude Code starts its title.
func (s *Screen) collectString(p []byte) []byte {
	end := 0
	for end < len(p) && p[end] >= ' ' {
		end++
	}
	if s.state != stateOtherString {
		s.collect(p[:end], MaxString)
	}
	if end == len(p) {
		return nil
	}
	switch b := p[end]; {
	case b == esc:
		s.endString("\x1b\\")
		s.begin(stateEscape, esc)
	case b == bel && s.state == stateOSC:
		s.endString("\a")
		s.begin(stateText)
	case b == can, b == sub:
		s.begin(stateText)
	}
	return p[end+1:]
}

func (s *Screen) endString(terminator string) {
	switch {
	case s.tooLong:
	case s.state == stateOSC:
		s.command(printable(s.collected), terminator)
		s.settle(replace, nil)
	case s.state == stateDCS:
		s.reportSetting(string(s.collected))
	}
}
