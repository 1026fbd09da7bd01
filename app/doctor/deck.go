package doctor

import (
	"strings"

	"foredeck/app/api"
)

// decks reports on what the desktop app has found. Having none is no fault.
func decks(found []api.Deck) (checks []api.Check) {
	const name = "Stream Deck"
	if len(found) == 0 {
		return []api.Check{ok(name, "none found; the desktop app looks for them while it runs")}
	}
	for _, deck := range found {
		which := strings.TrimSpace(deck.Model + " " + deck.Serial)
		if deck.Problem == "" {
			checks = append(checks, ok(name, which))
		} else {
			checks = append(checks, warning(name, which+" will not open", deck.Problem))
		}
	}
	return checks
}
