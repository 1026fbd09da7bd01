package text

import "testing"

func TestVisible(t *testing.T) {
	for raw, want := range map[string]string{
		"plain\ttext\nنص 語":     "plain\ttext\nنص 語",
		"👩\u200d💻":              "👩\u200d💻",
		"r\u200dm":              `r\u200dm`,
		"\x1b[1m\u009b\r\x7f":   `\x1b[1m\u009b\r\x7f`,
		"a\u2066b\u200b\u3164":  `a\u2066b\u200b\u3164`,
		"tag\U000e0041, \xffok": `tag\U000e0041, ` + "\ufffdok",
	} {
		if got := Visible(raw); got != want {
			t.Errorf("Visible(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestLine(t *testing.T) {
	for raw, want := range map[string]string{"a \n\n b": "a b", "語語語語語語": "語語語語語…", "12345": "12345"} {
		if got := Line(raw, 5); got != want {
			t.Errorf("Line(%q) = %q, want %q", raw, got, want)
		}
	}
}
