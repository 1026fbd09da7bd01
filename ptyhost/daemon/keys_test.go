package daemon

import "testing"

func TestIsTyping(t *testing.T) {
	for input, want := range map[string]bool{
		"a": true, "\x1b": true, "\x1b[": true, "\x1b[A": true, "\x1b[97;1:1u": true, "\x1b[200~x\x1b[201~": true,
		"\x1b[<0;3;4M": true, "\x1b[M !!": true, "\x1b[Ia": true,
		"\x1b[I": false, "\x1b[O\x1b[I": false, "\x1b[<35;3;4M\x1b[<35;4;4M": false, "\x1b[MC!!": false,
		"\x1b[?997;1n": false, "\x1b[13;1:3u": false,
	} {
		if isTyping([]byte(input)) != want {
			t.Errorf("%q: want %v", input, want)
		}
	}
}

func TestTheKeyboardFindsCtrlBracket(t *testing.T) {
	for _, c := range []struct {
		reads  []string
		passed string
		detach bool
	}{
		{[]string{"ab\x1dcd"}, "ab", true},
		{[]string{"a\x1b[93;5u"}, "a", true},
		{[]string{"a\x1b[93", ";5u"}, "a", true},
		{[]string{"\x1b[93;133:1u"}, "", true}, // with Num Lock
		{[]string{"\x1b[1098::93;5u"}, "", true},
		{[]string{"\x1b[27;5;93~"}, "", true},
		{[]string{"\x1b[93;5:3u\x1b[93;7u\x1b[93u"}, "\x1b[93;5:3u\x1b[93;7u\x1b[93u", false},
		{[]string{"\x1b"}, "\x1b", false},
		{[]string{"\x1b[1", ";5A"}, "\x1b[1;5A", false},
		{[]string{"\x1b[200~\x1d", "\x1b[93;5u\x1b[201~"}, "\x1b[200~\x1d\x1b[93;5u\x1b[201~", false},
		{[]string{"a\x1b[20", "0~unfinished"}, "a", false},
		{[]string{"\x1b[200~one", "\x1b[201~\x1b[200~t", "wo\x1b[2", "01~"}, "\x1b[200~one\x1b[201~\x1b[200~two\x1b[201~", false},
		{[]string{"\x1b[200~x\x1b", "[201~\x1d"}, "\x1b[200~x\x1b[201~", true},
	} {
		var k keyboard
		passed, detach := "", false
		for _, read := range c.reads {
			var keys []byte
			keys, detach = k.read([]byte(read))
			passed += string(keys)
		}
		if passed != c.passed || detach != c.detach {
			t.Errorf("%q: got %q, %v", c.reads, passed, detach)
		}
	}
}

func TestWithoutSuspend(t *testing.T) {
	for input, want := range map[string]string{
		"\x1a": "", "a\x1ab\x1a": "ab", "\x1b[122;5uz": "z", "\x1b[27;5;122~\x1b[1": "\x1b[1",
		"\x1b[122;6u": "\x1b[122;6u", "\x1b[200~\x1a\x1b[201~\x1a": "\x1b[200~\x1a\x1b[201~",
	} {
		if got := string(withoutSuspend([]byte(input))); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}
