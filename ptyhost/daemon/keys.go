package daemon

import (
	"bytes"
	"strconv"
	"strings"

	"foredeck/ptyhost/wire"
)

const (
	pasteStart     = "\x1b[200~"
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

// isCtrl recognises Ctrl with key in the kitty protocol and in xterm's modifyOtherKeys.
func isCtrl(key int, params string, final byte) bool {
	const ctrl, locks = 4, 64 | 128
	if (parameter(params, 1, 0)-1)&^locks != ctrl || isRelease(params) {
		return false
	}
	// On another layout, kitty gives the key's US meaning as the third part.
	return final == 'u' && (parameter(params, 0, 0) == key || parameter(params, 0, 2) == key) ||
		final == '~' && parameter(params, 0, 0) == 27 && parameter(params, 2, 0) == key
}

// nextKey measures the byte, control sequence or paste at the start of b, and
// reports whether that is Ctrl with key. Its size is 0 if its end has not arrived.
// The first searched bytes are known to hold no end of a paste.
func nextKey(b []byte, key, searched int) (size int, matches bool) {
	if !bytes.HasPrefix(b, []byte("\x1b[")) {
		return 1, int(b[0]) == key&0x1f
	}
	if bytes.HasPrefix(b, []byte(pasteStart)) {
		from := max(searched-len(pasteEnd), 0)
		if end := bytes.Index(b[from:], []byte(pasteEnd)); end >= 0 {
			return from + end + len(pasteEnd), false
		}
		return 0, false
	}
	params, final, size := controlSequence(b)
	// ESC and "ESC [" are keys in their own right, so only a longer start is unfinished.
	if final == 0 && size == len(b) && len(params) > 0 && size < maxKeySequence {
		return 0, false
	}
	return size, isCtrl(key, string(params), final)
}

// withoutSuspend drops Ctrl-Z. An agent that suspends itself waits for an fg
// that cannot come, since no shell stands behind it.
func withoutSuspend(b []byte) []byte {
	var kept []byte
	from := 0
	for i := 0; i < len(b); {
		size, suspends := nextKey(b[i:], 'z', 0)
		if size == 0 {
			break
		}
		if suspends {
			kept, from = append(kept, b[from:i]...), i+size
		}
		i += size
	}
	if from == 0 {
		return b
	}
	return append(kept, b[from:]...)
}

// A keyboard watches a terminal's input for the key that detaches. It gathers
// a paste, so that the program gets all of it or none.
type keyboard struct {
	Partial []byte // a sequence or a paste whose end has not arrived
}

// read returns the input to pass on now, and whether Ctrl-] followed it.
func (k *keyboard) read(b []byte) (keys []byte, detach bool) {
	held := len(k.Partial)
	if held > 0 {
		b, k.Partial = append(k.Partial, b...), nil
	}
	for i := 0; i < len(b); {
		size, detach := nextKey(b[i:], ']', held-i)
		switch {
		case detach:
			return b[:i], true
		case size > 0:
			i += size
		case i == 0 && held > 0:
			k.Partial = shortened(b)
			return nil, false
		default:
			k.Partial = bytes.Clone(b[i:])
			return b[:i], false
		}
	}
	return b, false
}

// shortened cuts the middle out of a paste that will be refused for its length anyway.
func shortened(paste []byte) []byte {
	if tail := len(paste) - len(pasteEnd); tail > wire.MaxInput {
		return append(paste[:wire.MaxInput], paste[tail:]...)
	}
	return paste
}
