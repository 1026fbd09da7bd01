package daemon

import (
	"bytes"
	"strconv"
	"strings"
)

const (
	esc            = 0x1b
	ctrlBracket    = 0x1d
	pasteEnd       = "\x1b[201~"
	maxKeySequence = 64
)

// controlSequence parses the "ESC [" sequence at the start of b. final is 0 if
// it is incomplete or malformed.
func controlSequence(b []byte) (params []byte, final byte, size int) {
	end := 2
	for end < len(b) && b[end] >= ' ' && b[end] <= '?' {
		end++
	}
	if end == len(b) || b[end] < '@' || b[end] > '~' {
		return b[2:end], 0, end
	}
	return b[2:end], b[end], end + 1
}

// isTyping reports whether input holds anything that a person meant, rather
// than only what a terminal reports by itself.
func isTyping(input []byte) bool {
	const motion = 32 // the bit in a mouse report's button
	for len(input) > 0 {
		if !bytes.HasPrefix(input, []byte("\x1b[")) {
			return true
		}
		params, final, size := controlSequence(input)
		switch text := string(params); {
		case text == "" && (final == 'I' || final == 'O'): // focus
		case final == 'n' && strings.HasPrefix(text, "?"): // a change of theme
		case final == 'M' && strings.HasPrefix(text, "<") && parameter(text[1:], 0, 0)&motion != 0:
		case final == 'M' && text == "" && len(input) >= size+3 && (input[size]-' ')&motion != 0:
			size += 3 // the oldest encoding puts three bytes after the sequence
		case final != 0 && isRelease(text):
		default:
			return true
		}
		input = input[size:]
	}
	return false
}

// parameter returns part j, between colons, of parameter i, or 0.
func parameter(params string, i, j int) int {
	if fields := strings.Split(params, ";"); i < len(fields) {
		if parts := strings.Split(fields[i], ":"); j < len(parts) {
			n, _ := strconv.Atoi(parts[j])
			return n
		}
	}
	return 0
}

func isRelease(params string) bool { return parameter(params, 1, 1) == 3 }

// isDetach recognises Ctrl-] in the kitty protocol and in xterm's modifyOtherKeys.
func isDetach(params string, final byte) bool {
	const ctrl, locks = 4, 64 | 128
	if (parameter(params, 1, 0)-1)&^locks != ctrl || isRelease(params) {
		return false
	}
	// On another layout, kitty gives the key's US meaning as the third part.
	return final == 'u' && (parameter(params, 0, 0) == ']' || parameter(params, 0, 2) == ']') ||
		final == '~' && parameter(params, 0, 0) == 27 && parameter(params, 2, 0) == ']'
}

// A keyboard watches a terminal's input for the key that detaches.
type keyboard struct {
	Partial []byte // a sequence whose end has not arrived
	Pasting bool   // pasted text never detaches
}

// read returns the input to pass on now, and whether Ctrl-] followed it.
func (k *keyboard) read(b []byte) (keys []byte, detach bool) {
	if len(k.Partial) > 0 {
		b, k.Partial = append(k.Partial, b...), nil
	}
	for i := 0; i < len(b); i++ {
		rest := b[i:]
		switch {
		case k.Pasting && rest[0] == esc && len(rest) < len(pasteEnd) && strings.HasPrefix(pasteEnd, string(rest)):
			k.Partial = bytes.Clone(rest)
			return b[:i], false
		case k.Pasting:
			k.Pasting = rest[0] != esc || !bytes.HasPrefix(rest, []byte(pasteEnd))
		case rest[0] == ctrlBracket:
			return b[:i], true
		case bytes.HasPrefix(rest, []byte("\x1b[")):
			params, final, size := controlSequence(rest)
			// ESC and "ESC [" are keys in their own right, so only a longer start is held back.
			if final == 0 && size == len(rest) && len(params) > 0 && size < maxKeySequence {
				k.Partial = bytes.Clone(rest)
				return b[:i], false
			}
			if isDetach(string(params), final) {
				return b[:i], true
			}
			k.Pasting = final == '~' && string(params) == "200"
		}
	}
	return b, false
}
