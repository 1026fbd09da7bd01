package native

import (
	"sync"
	"time"
)

// menu numbers the items for a platform, and keeps them from changing under the pointer.
// While it is open nothing moves, and an item whose action has gone is only disabled.
type menu struct {
	mu      sync.Mutex
	latest  []Item
	offered map[any]bool // the actions in latest
	isOpen  bool

	root    []*entry
	entries map[meaning]*entry
	lastID  int32
	// opened has the entries of the last opening, because a click can arrive after the closing.
	opened map[meaning]*entry
}

// entry is an item in its place. It never changes, and its id is never given to another meaning.
type entry struct {
	Item
	id       int32
	since    time.Time
	children []*entry
}

type meaning struct {
	parent  int32
	index   int
	label   string
	mark    Mark
	action  any
	submenu bool
}

func (m *menu) set(items []Item, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest, m.offered = items, map[any]bool{}
	m.offer(items)
	if !m.isOpen {
		m.layOut(now)
	}
}

func (m *menu) offer(items []Item) {
	for _, item := range items {
		if item.Action != nil {
			m.offered[item.Action] = true
		}
		m.offer(item.Items)
	}
}

// setOpen brings the layout up to date as the menu opens or closes.
func (m *menu) setOpen(open bool, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.layOut(now)
	if m.isOpen = open; open {
		m.opened = m.entries
	}
}

func (m *menu) layOut(now time.Time) {
	before := m.entries
	m.entries = map[meaning]*entry{}
	var place func(parent int32, items []Item) []*entry
	place = func(parent int32, items []Item) (placed []*entry) {
		for i, item := range items {
			key := meaning{parent, i, item.Label, item.Mark, item.Action, item.Items != nil}
			e := &entry{Item: item, since: now}
			if same := before[key]; same != nil {
				e.id, e.since = same.id, same.since
			} else {
				m.lastID++
				e.id = m.lastID
			}
			e.children = place(e.id, item.Items)
			m.entries[key], placed = e, append(placed, e)
		}
		return placed
	}
	m.root = place(0, m.latest)
}

// shown returns the menu as an entry whose id is 0.
func (m *menu) shown() *entry {
	m.mu.Lock()
	defer m.mu.Unlock()
	return &entry{children: m.root}
}

func (m *menu) enabled(e *entry) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return e.children != nil || m.offered[e.Action]
}

// choose returns the action behind a click, or nil if that has gone or has only just come there.
func (m *menu) choose(id int32, now time.Time) any {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, entries := range []map[meaning]*entry{m.entries, m.opened} {
		for _, e := range entries {
			if e.id == id && m.offered[e.Action] && now.Sub(e.since) >= Settling {
				return e.Action
			}
		}
	}
	return nil
}
