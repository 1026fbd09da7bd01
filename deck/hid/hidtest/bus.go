// Package hidtest is a USB bus with imitation decks, which turn reports back into pictures.
package hidtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"foredeck/deck/hid"
)

// Bus implements hid.Bus. Its zero value has nothing plugged in.
type Bus struct {
	mu    sync.Mutex
	decks map[string]*Deck // by path
	plugs int
}

// Plug connects a deck, under a new path each time as a real bus would.
func (b *Bus) Plug(deck *Deck) *Deck {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.decks == nil {
		b.decks = map[string]*Deck{}
	}
	for path, known := range b.decks {
		if known == deck {
			delete(b.decks, path)
		}
	}
	b.plugs++
	b.decks[fmt.Sprint("port-", b.plugs)] = deck
	deck.change(func() { deck.unplugged, deck.lifetime = false, -1 })
	return deck
}

func (b *Bus) List() (infos []hid.Info, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for path, deck := range b.decks {
		if !deck.Unplugged() {
			infos = append(infos, hid.Info{Path: path, Serial: deck.Serial, Product: deck.Model.Products[0]})
		}
	}
	slices.SortFunc(infos, func(a, b hid.Info) int { return strings.Compare(a.Path, b.Path) })
	return infos, nil
}

func (b *Bus) Open(info hid.Info) (handle hid.Handle, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	err = errors.New("failed to open device")
	if deck := b.decks[info.Path]; deck != nil {
		deck.change(func() {
			if !deck.unplugged && !deck.open && !deck.taken {
				deck.open, handle, err = true, deck, nil
			}
		})
	}
	return handle, err
}
