package screen

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
)

var seeds = flag.Int("seeds", 150, "random programs to try in each test")

// A program makes up terminal output from a seed.
type program struct {
	*rand.Rand
	cols, rows int
}

func newProgram(seed int) *program {
	p := &program{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	p.pickSize()
	return p
}

func (p *program) pickSize() { p.cols, p.rows = 2+p.IntN(24), 2+p.IntN(8) }

func (p *program) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *program) word() string {
	if p.IntN(4) > 0 {
		return p.simpleWord()
	}
	return p.pick("e\u0301", "\u1112\u1161\u11ab", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3", "🇯🇵", "👩\u200d💻", "🏳\ufe0f\u200d🌈")
}

// simpleWord has one code point in each cell.
func (p *program) simpleWord() string {
	if p.IntN(2) == 0 {
		return "the quick brown fox 123 #jumps over_a {lazy} dog~"[p.IntN(20):][:1+p.IntN(24)]
	}
	return p.pick("é", "漢", "漢字かな", "한글", "─┼─", "✳", "😀", "𠀀", "\ufffd")
}

func (p *program) number() string {
	return p.pick("", "0", "1", "2", "3", fmt.Sprint(p.IntN(p.rows+2)), fmt.Sprint(p.IntN(p.cols+2)))
}

func (p *program) graphics() string {
	n := func() int { return p.IntN(256) }
	return "\x1b[" + p.pick("", "0", "1", "2", "3", "4", "5", "7", "8", "9", "21", "22", "23", "24", "25", "27", "28", "29",
		"53", "55", "39", "49", "59", "31", "96", "42", "105", "1;4;33;44", "0;7", "4:3", "4:0", "4:", "4:9", "38;5", "48;7;1",
		fmt.Sprintf("38;5;%d", n()), fmt.Sprintf("48;5;%d;1", n()), fmt.Sprintf("4;58;5;%d", n()), "38;5;123456",
		fmt.Sprintf("38;2;%d;%d;%d", n(), n(), n()), fmt.Sprintf("48:2::%d:%d:%d;3", n(), n(), n()),
		fmt.Sprintf("58:2:%d:%d:%d", n(), n(), n())) + "m"
}

// anything returns one piece of output of any kind, sense or nonsense.
func (p *program) anything() string {
	switch p.IntN(20) {
	case 0, 1, 2, 3, 4, 5:
		return p.word()
	case 6, 7:
		return p.pick("\r\n", "\r\n", "\n", "\r", "\b", "\b", "\t", "\v", "\f", "\a", "\x00", "\x0e", "\x0f", "\x7f")
	case 8, 9:
		return p.graphics()
	case 10, 11:
		return "\x1b[" + p.number() + p.pick("A", "B", "C", "D", "E", "F", "G", "`", "a", "d", "e", "I", "Z", ";"+p.number()+"H")
	case 12, 13:
		return "\x1b[" + p.number() + p.pick("K", "K", "J", "X", "@", "P", "L", "M", "S", "T", "b", "g", ";"+p.number()+"r")
	case 14:
		return "\x1b" + p.pick("7", "8", "[s", "[u", "D", "E", "M", "H", "=", ">", "(0", "(B", ")0", ")B", "(A", "[r")
	case 15:
		return "\x1b[" + p.pick("4", "20", "?1", "?6", "?7", "?7", "?25", "?45", "?66", "?47", "?1047", "?1048", "?1049", "?9",
			"?1000", "?1002;1006", "?1003", "?1004", "?2004", "?2026", "?2031", "?12", "?5") + p.pick("h", "l")
	case 16:
		return p.pick("\u0301", "\ufe0f", "\u200d", "🇯", "🏽", "❤", "💻", "\u200b")
	case 17:
		return "\x1b" + p.pick("]8;;https://example.com/a\a", "]8;id=1;https://example.com/b\x1b\\", "]8;;\a", "]8;;\x1b\\",
			"]0;✳ title\a", "[22t", "[23t", "[3 q", "[0 q", "[6 q", "[>1u", "[<u", "[=5u", "[>4;2m", "[?1K", "[?J")
	case 18:
		return "\x1b" + p.pick("[c", "[>c", "[6n", "[?6n", "[5n", "[?2026$p", "[4$p", "[18t", "]11;?\a", "]4;1;?\x1b\\",
			"P$qm\x1b\\", "]7501;?\a", "]7501;state=idle\a", "]52;c;?\a", "]52;c;aGk=\a", "_Ga=q\x1b\\", "[?u")
	}
	return p.pick("\x1bc", "\x1b[!p", "\x1b[99999999999C", "\x1b[1\n;2H", "\x1b[3\x18", "\x1b[", "\x1b", "\x1b]0;", "\x1b#8",
		"\x1b[1\"q", "\x1b[1:2H", "\x1b[1?2h", "\xff", "\xe6\xbc", "\xed\xa0\x80", "\u009b6n", "\ufeff", "\x1b]2;a\u009c\u009b6n\a")
}

// shellOutput returns a piece of what commands print: text that flows, with the cursor at its end.
// It has no joined graphemes, which xterm.js mixes up when it reflows.
func (p *program) shellOutput() string {
	switch p.IntN(8) {
	case 0, 1:
		return "\r\n"
	case 2:
		return "\x1b[" + p.pick("0", "1", "4", "31", "38;5;200", "38;2;1;2;3") + "m"
	}
	return p.simpleWord()
}

func (p *program) output(pieces int, piece func() string) []byte {
	var b strings.Builder
	for range pieces {
		b.WriteString(piece())
	}
	return []byte(b.String())
}

// chunks cuts data at random places.
func (p *program) chunks(data []byte, longest int) (out [][]byte) {
	for len(data) > 0 {
		n := min(len(data), 1+p.IntN(longest))
		out, data = append(out, data[:n]), data[n:]
	}
	return out
}
