package corpus

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestCorporaAreRepeatableAndWhole(t *testing.T) {
	const size = 300_000
	for _, name := range Names {
		data := Generate(name, size)
		if len(data) < size || !utf8.Valid(data) {
			t.Errorf("%s: %d bytes, valid UTF-8: %v", name, len(data), utf8.Valid(data))
		}
		if !bytes.Equal(data, Generate(name, size)) {
			t.Errorf("%s differs between runs", name)
		}
	}
}
