// Package corpus generates the terminal output that benchmarks measure with.
// It is the same on every run and is written for a screen of Cols x Rows.
package corpus

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// The size of the screen that the corpora are written for.
const (
	Cols = 120
	Rows = 40
)

// Names lists the corpora: a plain build log, a colour change per word, CJK
// with emoji, full-screen redraws, and a looped Claude Code recording.
var Names = []string{"log", "sgr", "cjk", "tui", "claude"}

// Generate returns at least size bytes of the named corpus, ending with a whole
// line, frame or run of the recording. Lines end in CR LF, as a terminal
// receives them. The recording holds queries, which a terminal will answer.
// Generate panics if name is not in Names.
func Generate(name string, size int) []byte {
	add, ok := generators[name]
	if !ok {
		panic(fmt.Sprintf("corpus: %q is not one of %v", name, Names))
	}
	random := rand.New(rand.NewPCG(1, 2))
	out := make([]byte, 0, size)
	for len(out) < size {
		out = add(out, random)
	}
	return out
}

var generators = map[string]func([]byte, *rand.Rand) []byte{
	"log": logLine, "sgr": colorLine, "cjk": cjkLine, "tui": frame, "claude": claudeSession,
}

var (
	words = strings.Fields(`compiling linking module package target cache worker request handler
		session resolved warning finished checking src lib test build index config server ok in for with`)
	cjkWords = strings.Fields(`终端 会话 正在编译 测试通过 文件已保存 分支 合并请求 ターミナル 変更を保存しました
		実行中 ビルド 터미널 파일을 저장했습니다 테스트 ， 。`)
	emoji = strings.Fields("✅ 🚀 🎉 👍🏽 ❤️ 🇯🇵 👩‍💻")
)

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

func logLine(out []byte, random *rand.Rand) []byte {
	out = fmt.Appendf(out, "[%5d.%03d] INFO %s/%s.go:%d",
		random.IntN(100000), random.IntN(1000), pick(random, words), pick(random, words), random.IntN(900))
	for range 3 + random.IntN(8) {
		out = append(append(out, ' '), pick(random, words)...)
	}
	return append(out, "\r\n"...)
}

func colorLine(out []byte, random *rand.Rand) []byte {
	for range 8 + random.IntN(7) {
		switch random.IntN(4) {
		case 0:
			out = fmt.Appendf(out, "\x1b[38;5;%dm", random.IntN(256))
		case 1:
			out = fmt.Appendf(out, "\x1b[38;2;%d;%d;%dm", random.IntN(256), random.IntN(256), random.IntN(256))
		case 2:
			out = fmt.Appendf(out, "\x1b[1;%dm", 31+random.IntN(7))
		default:
			out = fmt.Appendf(out, "\x1b[%dm", 31+random.IntN(7))
		}
		out = append(append(out, pick(random, words)...), "\x1b[0m "...)
	}
	return append(out, "\r\n"...)
}

func cjkLine(out []byte, random *rand.Rand) []byte {
	for range 6 + random.IntN(12) {
		switch random.IntN(12) {
		case 0:
			out = append(out, pick(random, emoji)...)
		case 1:
			out = fmt.Appendf(out, " %s ", pick(random, words))
		default:
			out = append(out, pick(random, cjkWords)...)
		}
	}
	return append(out, "\r\n"...)
}

// frame redraws every row of a table of meters, as a process monitor does.
func frame(out []byte, random *rand.Rand) []byte {
	out = fmt.Appendf(out, "\x1b[?25l\x1b[H\x1b[30;46m%-*s\x1b[0m", Cols, " PID  LOAD  COMMAND")
	for row := 2; row <= Rows; row++ {
		load := random.IntN(21)
		out = fmt.Appendf(out, "\x1b[%d;1H│%6d \x1b[32m%s\x1b[90m%s\x1b[0m \x1b[1m%3d%%\x1b[22m │",
			row, random.IntN(100000), strings.Repeat("|", load), strings.Repeat(".", 20-load), load*5)
		for range 4 + random.IntN(5) {
			out = append(append(out, ' '), pick(random, words)...)
		}
		out = append(out, "\x1b[K"...)
	}
	return append(out, "\x1b[?25h"...)
}

// A recording of Claude Code 2.1.328 on a scripted model.
//
//go:embed claude-120x40.raw.gz
var claudeRecording []byte

func claudeSession(out []byte, _ *rand.Rand) []byte {
	unzipped, err := gzip.NewReader(bytes.NewReader(claudeRecording))
	if err != nil {
		panic(err)
	}
	session, err := io.ReadAll(unzipped)
	if err != nil {
		panic(err)
	}
	return append(out, session...)
}
