package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"foredeck/app/api"
)

// printer writes results, as JSON or for people.
type printer struct {
	out     io.Writer
	json    bool
	colours bool
	width   int // of the terminal; 0 when there is none
}

func newPrinter(out *os.File) *printer {
	width, _, err := term.GetSize(int(out.Fd()))
	return &printer{out: out, width: width, colours: err == nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// print writes value as JSON, or else what forPeople returns.
func (p *printer) print(value any, forPeople func() string) error {
	if p.json {
		encoder := json.NewEncoder(p.out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}
	text := forPeople()
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	_, err := io.WriteString(p.out, text)
	return err
}

// say prints value as JSON, or else one line.
func (p *printer) say(value any, format string, args ...any) error {
	return p.print(value, func() string { return fmt.Sprintf(format, args...) })
}

// The SGR parameters of the few styles in use.
const (
	bold  = "1"
	dim   = "2"
	red   = "31"
	green = "32"
	amber = "33"
	blue  = "34"
)

func (p *printer) paint(style, text string) string {
	if !p.colours || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[m"
}

var stateLooks = map[api.State]struct{ shape, style string }{
	api.Waiting: {"◆", amber}, api.Working: {"●", blue}, api.Starting: {"◌", blue}, api.Done: {"✓", green}, api.Failed: {"✕", red},
	api.Idle: {"○", dim}, api.Parked: {"◦", dim}, api.Ended: {"–", dim}, api.Unknown: {"?", dim},
}

func (p *printer) state(state api.State) string {
	return p.paint(stateLooks[state].style, stateLooks[state].shape+" "+string(state))
}

// table aligns rows. Further lines of a last cell are indented under its first.
func table(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row[:len(row)-1] {
			line += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)
		}
		line += strings.ReplaceAll(row[len(row)-1], "\n", "\n"+strings.Repeat(" ", ansi.StringWidth(line)))
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// fit cuts each line to the terminal's width.
func (p *printer) fit(text string) string {
	if p.width == 0 {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, p.width, "…")
	}
	return strings.Join(lines, "\n")
}

func age(since time.Time) string {
	switch elapsed := time.Since(since); {
	case elapsed < time.Minute:
		return fmt.Sprintf("%ds", int(elapsed.Seconds()))
	case elapsed < time.Hour:
		return fmt.Sprintf("%dm", int(elapsed.Minutes()))
	case elapsed < 48*time.Hour:
		return fmt.Sprintf("%dh", int(elapsed.Hours()))
	default:
		return fmt.Sprintf("%dd", int(elapsed.Hours()/24))
	}
}
