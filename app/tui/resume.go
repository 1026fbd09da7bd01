package tui

import (
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// resume sets the terminal up again whenever the TUI goes on after being stopped,
// since the user's shell has had it meanwhile. It does so until stop is called.
func resume(program *tea.Program, terminal *os.File) (stop func()) {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	go func() {
		for range continued {
			program.Send(result(func() tea.Cmd {
				_, _ = term.MakeRaw(int(terminal.Fd())) // fails if the terminal has closed
				return tea.Batch(tea.Raw(ansi.SetModeBracketedPaste), tea.RequestWindowSize, tea.ClearScreen)
			}))
		}
	}()
	return func() {
		signal.Stop(continued)
		close(continued)
	}
}
