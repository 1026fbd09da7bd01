// Package tui shows the rail and one task's terminal in a plain terminal. See docs/attach.md.
package tui

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"foredeck/app/api"
	"foredeck/app/launch"
	"foredeck/ptyhost"
)

const (
	surface = "tui"
	// settleTime is how long a key is ignored after its meaning has changed.
	settleTime = 400 * time.Millisecond
)

// Run takes over the terminal until the user quits or ctx ends.
func Run(ctx context.Context) error {
	client, err := launch.Connect(ctx, surface)
	if err != nil {
		return err
	}
	session, stop := signal.NotifyContext(ctx, syscall.SIGQUIT, syscall.SIGTSTP)
	defer stop()
	if err := newModel(session, client).run(os.Stdin, os.Stdout); session.Err() == nil {
		return err
	}
	return ctx.Err() // those two signals are only other ways to quit
}

func (m *model) run(in, out *os.File) error {
	input := &tap{File: in}
	program := tea.NewProgram(m, tea.WithContext(m.ctx), tea.WithInput(input), tea.WithOutput(out), tea.WithoutSignalHandler(), tea.WithFPS(120))
	m.send, input.send = program.Send, program.Send
	defer resume(program, in)()
	// Bubble Tea takes a blinking block for every terminal's own cursor, and would leave it.
	// It can also write what resume asked for after it has restored the terminal.
	defer out.WriteString(ansi.SetCursorStyle(0) + ansi.ResetModeBracketedPaste) //nolint:errcheck // the terminal may have closed
	_, err := program.Run()
	return err
}

// A mode takes the keyboard from the task's terminal for a while.
type mode interface {
	handle(*model, input) tea.Cmd
	view(*model) overlay
}

// An overlay is what a mode shows.
type overlay struct {
	rows   []string // laid over the bottom of the terminal
	status string   // in place of the task's status
	hints  []hint
	// meaning names what the keys would now decide. When it changes, they rest for settleTime.
	meaning string
}

type model struct {
	ctx     context.Context
	client  *api.Client
	send    func(tea.Msg)
	now     func() time.Time
	ownPane string // the pane that the TUI itself runs in, if any

	watch     *api.Watch // nil while the backend is unreachable
	board     board
	selected  api.Task // in a project without tasks, it has only the project's fields
	lookingAt string
	pane      *pane

	begun         bool // the first update has come, or is overdue
	width, height int
	railTop       int
	decoder       decoder
	mode          mode            // nil while keys go to the terminal
	drafts        map[string]mode // by ask, so that closing a sheet loses nothing
	notice        string          // a failure, shown until the next key

	overlay  overlay
	ticking  bool      // the clock of the ask in view is running
	armedAt  time.Time // when keys may decide an ask again
	listenAt time.Time // when keys reach the terminal again
}

func newModel(ctx context.Context, client *api.Client) *model {
	return &model{ctx: ctx, client: client, now: time.Now, ownPane: os.Getenv(ptyhost.EnvPane), drafts: map[string]mode{}}
}

type (
	// A result carries on, inside Update, from work that was done outside it.
	result func() tea.Cmd
	redraw struct{}
	second struct{}
)

func after(delay time.Duration, msg tea.Msg) tea.Cmd {
	return tea.Tick(delay, func(time.Time) tea.Msg { return msg })
}

// call does work in the background. A failure becomes the notice.
func (m *model) call(work func() error, then func(ok bool)) tea.Cmd {
	return func() tea.Msg {
		err := work()
		return result(func() tea.Cmd {
			if err != nil {
				m.notice = err.Error()
			}
			if then != nil {
				then(err == nil)
			}
			return nil
		})
	}
}

func (m *model) Init() tea.Cmd {
	return tea.Batch(m.follow, after(retryEvery, result(func() tea.Cmd {
		m.begun = true
		return nil
	})))
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmds []tea.Cmd
	switch msg := msg.(type) {
	case typed:
		for _, in := range m.decoder.decode(msg) {
			cmds = append(cmds, m.handle(in))
		}
	case updated:
		m.takeUpdate(msg)
	case disconnected:
		m.watch = nil
	case result:
		cmds = append(cmds, msg())
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.revealSelected()
	case second:
		m.ticking = false
	}
	if _, asking := m.board.askOf(m.selected.ID); asking && !m.ticking {
		m.ticking, cmds = true, append(cmds, after(time.Second, second{}))
	}
	return m, tea.Batch(append(cmds, m.reconcile())...)
}

// reconcile brings the streams and the overlay in line with the selection and the mode.
func (m *model) reconcile() tea.Cmd {
	m.announce()
	opening := m.syncPane()
	before := m.overlay.meaning
	if m.mode == nil {
		m.overlay = m.resting()
	} else {
		m.overlay = m.mode.view(m)
	}
	if m.overlay.meaning == before || m.overlay.meaning == "" {
		return opening
	}
	m.armedAt = m.now().Add(settleTime)
	return tea.Batch(opening, after(settleTime, redraw{}))
}

// armed reports whether a key may decide what the overlay offers.
func (m *model) armed() bool { return m.overlay.meaning != "" && !m.now().Before(m.armedAt) }

// deafen keeps a key that was meant for something else from reaching the terminal now in view.
func (m *model) deafen() { m.listenAt = m.now().Add(settleTime) }

func (m *model) choose(task api.Task) {
	m.selected = task
	m.revealSelected()
}

// chooseProject selects a project's most urgent task.
func (m *model) chooseProject(i int) {
	if i >= len(m.board.projects) {
		m.choose(api.Task{})
		return
	}
	project := m.board.projects[i]
	m.choose(append(m.board.byNeed(project.ID), api.Task{ProjectID: project.ID, Project: project.Name})[0])
}
