package typeset

import (
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

// eight is a style in which eight characters take up a width of 50.
var eight = Style{Mono, 10}

func withFonts(folders ...string) *Setter {
	s := New()
	s.system = func() []installed { return scan(folders...) }
	return s
}

func TestWrap(t *testing.T) {
	s := withFonts()
	for _, test := range []struct {
		text, want string // a line ends in | at a space, and in ~ inside a word
		whole      bool
	}{
		{"", "", true},
		{"npm test -- auth", "npm test|-- auth|", true},
		{"rm /tmp/x", "rm|/tmp/x|", true},
		{"/var/tmp/x", "/var/~tmp/x|", true},
		{"/var/tmp /x", "/var/tmp|/x|", true},
		{"abcdefghijk", "abcdefgh~ijk|", true},
		{"ls\nrm\tx", "ls↵|rm⇥x|", true},
		{"a  b", "a  b|", true},
		{"one two three four five six", "one two|three|four…|", false},
		{"a\nb\nc\nd", "a↵|b↵|c↵…|", false},
		{"echo 你", "echo 你|", false},
		{"ls" + strings.Repeat(" ", 1<<20) + "x", "ls      |        |…|", false},
	} {
		lines, whole := s.Wrap(test.text, eight, 50, 3)
		var got string
		for _, line := range lines {
			got += line.Text + map[bool]string{false: "|", true: "~"}[line.Split]
		}
		if got != test.want || whole != test.whole {
			t.Errorf("%.30q: got %q, whole %t; want %q, %t", test.text, got, whole, test.want, test.whole)
		}
	}
}

func TestWholeTextLosesNoCharacter(t *testing.T) {
	s, random := New(), rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("ab  /-.\n\té\u0301ЖשלسلاकिⅯ你🚀\u200d\ufe0f")
	for range 500 {
		text := make([]rune, random.IntN(30))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet)-random.IntN(2)*5)]
		}
		lines, whole := s.Wrap(string(text), eight, 50, 10)
		var read string
		for _, line := range lines {
			s.Draw(image.NewRGBA(image.Rect(0, 0, 50, 12)), line.Text, eight, 0, 9, color.RGBA{A: 0xff})
			if read += line.Text; !line.Split && !strings.HasSuffix(read, "↵") {
				read += " "
			}
		}
		read = strings.NewReplacer("↵", "\n", "⇥", "\t").Replace(read)
		if whole && !slices.Equal(strings.Fields(read), strings.Fields(string(text))) {
			t.Fatalf("%q reads as %q", string(text), read)
		}
	}
}

func TestSystemFontsDrawWhatTheBundledOnesCannot(t *testing.T) {
	const smiley = "☻"
	if _, whole := withFonts().Wrap(smiley, eight, 50, 1); whole {
		t.Fatal("a bundled font has the character, so this tests nothing")
	}
	for name, want := range map[string]bool{"Go.ttf": true, "LastResort.otf": false} {
		folder := t.TempDir()
		for name, file := range map[string][]byte{name: goregular.TTF, "Broken.ttf": goregular.TTF[:100], "Empty.ttc": nil} {
			if err := os.WriteFile(filepath.Join(folder, name), file, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if _, whole := withFonts(folder, "/no/such/folder").Wrap(smiley, eight, 50, 1); whole != want {
			t.Errorf("with %s, whole is %t", name, whole)
		}
	}
}

func TestLiteralTextHasNoLigatures(t *testing.T) {
	s := withFonts()
	alone := s.shape("-", Mono).glyphs[0].id
	if slices.ContainsFunc(s.shape("--", Mono).glyphs, func(g glyph) bool { return g.id != alone }) {
		t.Error("two hyphens are drawn as something else")
	}
}

func TestTheDecksOwnMarksAreBundled(t *testing.T) {
	if withFonts().shape("◆●✓✗○–‹›·…↵⇥−", UI).missing {
		t.Error("a mark depends on the system's fonts")
	}
}
