package native

import (
	"encoding/xml"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var start = time.Unix(1000, 0)

func allows(asks ...string) (items []Item) {
	for _, ask := range asks {
		items = append(items, Item{Label: "Task", Items: []Item{{Label: "Allow", Action: ask}}})
	}
	return items
}

func allowAt(m *menu, row int) *entry { return m.shown().children[row].children[0] }

func TestAnItemWaitsAfterItsMeaningOrPlaceChanges(t *testing.T) {
	var m menu
	m.set(allows("a", "b"), start)
	a, b := allowAt(&m, 0), allowAt(&m, 1)
	if early, settled := m.choose(a.id, start.Add(Settling-1)), m.choose(a.id, start.Add(Settling)); early != nil || settled != "a" {
		t.Errorf("early: %v, settled: %v", early, settled)
	}

	later := start.Add(time.Minute)
	m.set(allows("a", "b", "c"), later)
	if got := m.choose(b.id, later); got != "b" {
		t.Errorf("an arrival below it made an item choose %v", got)
	}
	m.set(allows("b", "c"), later)
	moved := allowAt(&m, 0)
	if gone, early := m.choose(a.id, later.Add(time.Hour)), m.choose(moved.id, later); gone != nil || early != nil {
		t.Errorf("the item that left chose %v, and the one that took its place %v", gone, early)
	}
}

func TestNothingMovesInAnOpenMenu(t *testing.T) {
	var m menu
	m.set(allows("a", "b"), start)
	m.setOpen(true, start)
	a, b := allowAt(&m, 0), allowAt(&m, 1)
	later := start.Add(time.Minute)
	m.set(allows("b", "c"), later)
	if allowAt(&m, 0) != a || allowAt(&m, 1) != b || m.enabled(a) || !m.enabled(b) || m.choose(a.id, later) != nil {
		t.Error("the settled item must stay in its place, disabled")
	}
	m.setOpen(false, later)
	if got := m.choose(b.id, later); got != "b" {
		t.Errorf("a click that was reported after the closing chose %v", got)
	}
	if got := allowAt(&m, 1).Action; got != "c" {
		t.Errorf("once closed, the last item is %v", got)
	}
}

func TestLoginEntriesKeepOddPathsWhole(t *testing.T) {
	command := []string{`/a "b"/$c<&>\100%`, "x"}
	if got, want := autostartEntry(command), `Exec="/a \\"b\\"/\\$c<&>\\\\100%%" "x"`; !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
	var agent struct {
		Arguments []string `xml:"dict>array>string"`
	}
	if err := xml.Unmarshal([]byte(launchAgent("label", command)), &agent); err != nil || !slices.Equal(agent.Arguments, command) {
		t.Errorf("got %q, %v", agent.Arguments, err)
	}
}

func TestStartAtLoginComesAndGoes(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	path, _, _ := loginEntry("test", nil)
	for _, command := range [][]string{nil, {"/old"}, {"/new"}, nil} {
		if err := StartAtLogin("test", command); err != nil {
			t.Fatal(err)
		}
		if text, err := os.ReadFile(path); (err != nil) != (command == nil) || err == nil && !strings.Contains(string(text), command[0]) {
			t.Errorf("with %q: %s, %v", command, text, err)
		}
	}
}
