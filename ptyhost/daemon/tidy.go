package daemon

import (
	"runtime/debug"
	"time"
)

const tidyDelay = time.Second

// tidySoon follows work on a whole history. Go would keep the megabytes that it
// took until the next collection, which an idle host does not reach for minutes.
func (h *host) tidySoon() {
	if !h.untidy.Swap(true) {
		time.AfterFunc(tidyDelay, func() {
			h.untidy.Store(false)
			debug.FreeOSMemory()
		})
	}
}
