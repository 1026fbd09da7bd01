package glance

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"foredeck/app/api"
	"foredeck/native/chord"
)

const notifications = "notify"

// applied is what the desktop was last told to do, so that it hears only of changes.
type applied struct {
	chords  []chord.Chord
	awake   bool
	atLogin string
	notify  bool
}

func (g *Glance) applySettings() {
	w := &g.world
	var chords []chord.Chord
	for _, setting := range shortcuts {
		chords = append(chords, w.chord(setting))
	}
	if !slices.Equal(chords, g.applied.chords) {
		g.applied.chords = chords
		g.bind()
	}
	if awake := w.on(api.StayAwake) && w.agentsWork(); awake != g.applied.awake {
		g.applied.awake = awake
		if err := g.Desktop.StayAwake(awake); awake {
			g.note(api.StayAwake, err, "Install xdg-desktop-portal, or turn this off.")
		}
	}
	if !w.on(api.StayAwake) {
		delete(g.problems, api.StayAwake)
	}
	if atLogin := w.settings[api.StartAtLogin]; atLogin != g.applied.atLogin {
		g.applied.atLogin = atLogin
		g.note(api.StartAtLogin, g.StartAtLogin(w.on(api.StartAtLogin)), "Mend that, then set it again.")
	}
	if notify := slices.ContainsFunc([]string{api.NotifyPermission, api.NotifyQuestion, api.NotifyError, api.NotifyFinished}, w.on); notify != g.applied.notify {
		g.applied.notify = notify
		g.checkNotifications()
	}
}

// bind gives a chord that two of our shortcuts share to the first.
func (g *Glance) bind() {
	chords := slices.Clone(g.applied.chords)
	shared := map[int]error{}
	for i, c := range g.applied.chords {
		if first := slices.Index(g.applied.chords, c); first < i && c != (chord.Chord{}) {
			chords[i], shared[i] = chord.Chord{}, fmt.Errorf("%s has this shortcut", shortcuts[first])
		}
	}
	for i, err := range g.Desktop.Bind(chords) {
		if shared[i] != nil {
			err = shared[i]
		}
		g.note(shortcuts[i], err, "Choose another than "+g.world.settings[shortcuts[i]]+", or "+chord.Off+".")
	}
}

func (g *Glance) checkNotifications() {
	var err error
	if g.applied.notify {
		err = g.Desktop.CanNotify()
	}
	g.noteNotifications(err)
}

func (g *Glance) recheckNotifications() {
	if _, refused := g.problems[notifications]; refused {
		g.checkNotifications()
	}
}

func (g *Glance) noteNotifications(err error) {
	g.note(notifications, err, "Allow Foredeck's notifications in the system's settings, or turn every kind off.")
}

// note records how applying a setting went.
func (g *Glance) note(setting string, err error, fix string) {
	if delete(g.problems, setting); err != nil {
		g.problems[setting] = api.SettingProblem{Setting: setting, Detail: err.Error(), Fix: fix}
	}
}

func (g *Glance) reportProblems(ctx context.Context) {
	if g.watch != nil && !maps.Equal(g.problems, g.reported) {
		g.reported = maps.Clone(g.problems)
		_ = g.watch.Look(ctx, api.Presence{Problems: slices.Collect(maps.Values(g.problems))}) // the next stream is told afresh
	}
}
