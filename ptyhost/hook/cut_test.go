package hook

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"foredeck/ptyhost/wire/frame"
)

func TestEveryKindOfCharacterIsKeptOrCutWhole(t *testing.T) {
	for _, character := range []string{"a", "é", "世", "😀", `\\`, `\"`, `\n`, `\u00e9`, `\ud83d\ude00`, `\\\"`} {
		for shift := range 13 {
			text := strings.Repeat("-", shift) + strings.Repeat(character, MaxString/len(character)+3)
			payload := `{"long":"` + text + `","after":["}\\"]}`
			var whole, cut struct {
				Long  string
				After []string
			}
			_, atOnce := read(strings.NewReader(payload), false)
			_, byByte := read(iotest.OneByteReader(strings.NewReader(payload)), false)
			if json.Unmarshal([]byte(payload), &whole) != nil || json.Unmarshal(atOnce, &cut) != nil {
				t.Fatalf("%s after %d: not JSON", character, shift)
			}
			kept := len(atOnce) - (len(payload) - len(text))
			if !bytes.Equal(atOnce, byByte) || !utf8.Valid(atOnce) || !strings.HasPrefix(whole.Long, cut.Long) ||
				cut.After[0] != `}\` || kept > MaxString || kept <= MaxString-12 {
				t.Fatalf("%s after %d: kept %d bytes, ending %q", character, shift, kept, atOnce[len(atOnce)-50:])
			}
		}
	}
}

// The filler makes whichever string it lands in long enough to be cut.
func FuzzCuttingKeepsJSONValid(f *testing.F) {
	f.Add(`{"a":"`, `\ud83d`, `\\","b":1}`)
	f.Add(`["\"`, "\xe4", `"]`)
	f.Add(`no JSON "`, "x", `"`)
	f.Fuzz(func(t *testing.T, before, filler, after string) {
		payload := []byte(before + strings.Repeat(filler, MaxString/(len(filler)+1)*2) + after)
		if len(payload) > MaxPlain {
			t.Skip()
		}
		kind, cut := read(bytes.NewReader(payload), false)
		if kind != frame.Hook || json.Valid(payload) && !json.Valid(cut) || len(payload) <= MaxString && !bytes.Equal(payload, cut) {
			t.Fatalf("type %d, %d bytes of %d", kind, len(cut), len(payload))
		}
	})
}
