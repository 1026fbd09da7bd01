package screen

import (
	"slices"
	"strings"
	"testing"
)

// However many viewers watch or join, a query gets the model's one answer.
func TestQueriesAreAnsweredOnceAndNeverRelayed(t *testing.T) {
	const setup = "\x1b[2;9r\x1b[3;5H\x1b[1;38;5;9m\x1b[?2004h\x1b[?1002h\x1b[4 q"
	for query, want := range map[string]string{
		"\x1b]7501;?\a\x1b[c":     "\x1b]7501;?\a\x1b[?1;2c",
		"\x1b]7501;?\x1b\\":       "\x1b]7501;?\x1b\\",
		"\x1b[>c":                 "\x1b[>0;276;0c",
		"\x1b[>0q":                "\x1bP>|Foredeck\x1b\\",
		"\x1b[5n":                 "\x1b[0n",
		"\x1b[6n":                 "\x1b[3;5R",
		"\x1b[?6n":                "\x1b[?3;5R",
		"\x1b[?996n":              "\x1b[?997;1n",
		"\x1b[?2004$p":            "\x1b[?2004;1$y",
		"\x1b[?2026$p":            "\x1b[?2026;2$y",
		"\x1b[?1002$p":            "\x1b[?1002;1$y",
		"\x1b[?1049$p":            "\x1b[?1049;2$y",
		"\x1b[?1016$p":            "\x1b[?1016;0$y",
		"\x1b[4$p":                "\x1b[4;2$y",
		"\x1b]10;?;?\a":           "\x1b]10;rgb:e6e6/e6e6/e6e6\a\x1b]11;rgb:1616/1818/1d1d\a",
		"\x1b]11;?\x1b\\":         "\x1b]11;rgb:1616/1818/1d1d\x1b\\",
		"\x1b]12;?\a":             "\x1b]12;rgb:e6e6/e6e6/e6e6\a",
		"\x1b]4;1;?;67;?;255;?\a": "\x1b]4;1;rgb:cdcd/0000/0000\a\x1b]4;67;rgb:5f5f/8787/afaf\a\x1b]4;255;rgb:eeee/eeee/eeee\a",
		"\x1b[14t":                "\x1b[4;384;640t",
		"\x1b[16t":                "\x1b[6;16;8t",
		"\x1b[18t":                "\x1b[8;24;80t",
		"\x1bP$qm\x1b\\":          "\x1bP1$r0;1;38;5;9m\x1b\\",
		"\x1bP$qr\x1b\\":          "\x1bP1$r2;9r\x1b\\",
		"\x1bP$q q\x1b\\":         "\x1bP1$r4 q\x1b\\",
		"\x1bP$qx\x1b\\":          "\x1bP0$r\x1b\\",

		// A real terminal might answer or obey these.
		"\x1b[?u\x1b[?4m\x1b[=c\x1b[21t\x1b[8;1;1t\x1bZ\x05\u009b\x1b[?2048h\x1b[?2031h":       "",
		"\x1b]52;c;?\a\x1b]11;#fff\a\x1b]1337;File=a\a\x1b_Ga=q\x1b\\\x1bP+q544e\x1b\\\x1b[5i": "",
	} {
		var heard, viewerHeard recorder
		s := New(80, 24, &heard)
		s.Write([]byte(setup))
		relay := s.WriteRelay(nil, []byte(query))
		New(80, 24, &viewerHeard).Write(s.Repaint(s.Snapshot(nil, true), 80, 24))
		if got := strings.Join(heard.replies, ""); got != want || len(relay)+len(viewerHeard.replies) > 0 {
			t.Errorf("%q: answered %q, want %q; relayed %q; a viewer answered %q", query, got, want, relay, viewerHeard.replies)
		}
	}
}

func TestCursorReportStaysOnTheScreen(t *testing.T) {
	var heard recorder
	New(4, 5, &heard).Write([]byte("abcd\x1b[6n\x1b[2;4r\x1b[?6h\n\x1b[6n"))
	if want := []string{"\x1b[1;4R", "\x1b[2;1R"}; !slices.Equal(heard.replies, want) {
		t.Errorf("got %q, want %q", heard.replies, want)
	}
}

func TestThemeChangesAreReportedOnlyWhenAskedFor(t *testing.T) {
	var heard recorder
	s := New(80, 24, &heard)
	s.SetColors(0x000000, 0xffffff)
	s.Write([]byte("\x1b[?996n\x1b[?2031h"))
	s.SetColors(0x000000, 0xffffff)
	s.SetColors(0xffffff, 0x000000)
	if want := []string{"\x1b[?997;2n", "\x1b[?997;1n"}; !slices.Equal(heard.replies, want) {
		t.Errorf("got %q, want %q", heard.replies, want)
	}
}

func TestTitlesReportsAndTheClipboard(t *testing.T) {
	var heard recorder
	s := New(80, 24, &heard)
	relay := s.WriteRelay(nil, []byte("\x1b]0;✳ Claude Code\a\x1b]7501;state=idle:app=x\a"+
		"\x1b[22t\x1b]2;a\u009c\u009b6n\xff\x1b\\\x1b[23t\x1b]52;c;aGk=\a"))
	requireText(t, s, "")
	if want := (recorder{titles: []string{"✳ Claude Code", "a6n", "✳ Claude Code"}, reports: []string{"state=idle:app=x"}}); !heard.equal(&want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
	const title = "\x1b]2;✳ Claude Code\x1b\\"
	if want := title + "\x1b]2;a6n\x1b\\" + title + "\x1b]52;c;aGk=\x1b\\"; string(relay) != want {
		t.Errorf("relayed %q, want %q", relay, want)
	}
}
