package native

import (
	"context"
	"time"
)

// Wakes delivers a value soon after the machine has slept. Go's monotonic clock stands
// still meanwhile, on macOS and on Linux, and the wall clock does not.
func Wakes(ctx context.Context) <-chan struct{} {
	const every = 2 * time.Second
	woke := make(chan struct{}, 1)
	go func() {
		for before, ticks := time.Now(), time.Tick(every); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			now := time.Now()
			if now.Round(0).Sub(before.Round(0))-now.Sub(before) > every && len(woke) == 0 {
				woke <- struct{}{}
			}
			before = now
		}
	}()
	return woke
}
