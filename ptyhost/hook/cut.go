package hook

import (
	"bytes"
	"unicode/utf8"
)

// A cutter copies a stream of JSON, keeping the first MaxString bytes of each string.
type cutter struct {
	out      head
	depth    int // of brackets
	nested   bool
	inString bool
	escaped  bool   // the string so far ends in an unpaired backslash
	text     []byte // the string so far, up to one byte more than is kept
}

func (c *cutter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0 && !c.out.overflowed; {
		part, after, quoted := bytes.Cut(rest, []byte{'"'})
		piece := rest[:len(rest)-len(after)]
		rest = after
		if !c.inString {
			c.count(part)
			_, _ = c.out.Write(piece)
			c.inString = quoted
			continue
		}
		slashes := len(part) - len(bytes.TrimRight(part, `\`))
		c.escaped = (slashes%2 == 1) != (c.escaped && slashes == len(part))
		if quoted && !c.escaped {
			c.keep(part)
			_, _ = c.out.Write(append(shorten(c.text), '"'))
			c.inString, c.text = false, c.text[:0]
			continue
		}
		c.keep(piece)
		c.escaped = c.escaped && !quoted
	}
	return len(p), nil
}

// balanced reports whether the stream had the shape of a JSON object or array.
func (c *cutter) balanced() bool { return c.nested && c.depth == 0 && !c.inString }

func (c *cutter) count(p []byte) {
	for _, b := range p {
		switch b {
		case '{', '[':
			c.depth++
			c.nested = true
		case '}', ']':
			c.depth--
		}
	}
}

func (c *cutter) keep(p []byte) {
	c.text = append(c.text, p[:min(len(p), MaxString+1-len(c.text))]...)
}

// shorten cuts the inside of a JSON string to MaxString bytes, between characters.
func shorten(text []byte) []byte {
	if len(text) <= MaxString {
		return text
	}
	end := 0
	for {
		n := characterSize(text[end:])
		if end+n > MaxString {
			return text[:end]
		}
		end += n
	}
}

func characterSize(text []byte) int {
	const escape = len(`\u0000`)
	switch {
	case text[0] != '\\' && !utf8.FullRune(text):
		return utf8.UTFMax
	case text[0] != '\\':
		_, n := utf8.DecodeRune(text)
		return n
	case len(text) < 2 || text[1] != 'u':
		return 2
	case len(text) >= 4 && text[2]|0x20 == 'd' && bytes.IndexByte([]byte("89abAB"), text[3]) >= 0 &&
		(len(text) < escape+2 || string(text[escape:escape+2]) == `\u`):
		return 2 * escape // a surrogate pair
	}
	return escape
}
