package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"foredeck/app/api"
	"foredeck/app/tui/look"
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

const bold, dim, red, green, amber = look.Bold, look.Dim, look.Red, look.Green, look.Amber

func (p *printer) paint(style, text string) string {
	if !p.colours {
		return text
	}
	return look.Paint(style, text)
}

func (p *printer) state(task api.Task) string {
	return p.paint(look.States[task.Look()].Style, look.States[task.Look()].Shape+" "+string(task.State))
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

func (p *printer) headings(names ...string) []string {
	for i, name := range names {
		names[i] = p.paint(dim, name)
	}
	return names
}

// fields lists names and values under a title, leaving out the empty ones.
func (p *printer) fields(title string, pairs [][]string) string {
	var rows [][]string
	for _, pair := range pairs {
		if pair[1] != "" {
			rows = append(rows, []string{p.paint(dim, pair[0]), pair[1]})
		}
	}
	return p.paint(bold, title) + "\n" + table(rows)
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
