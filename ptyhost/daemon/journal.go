package daemon

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

const (
	batchBytes    = 256 << 10
	entryOverhead = 100 // roughly what an entry weighs in a batch, beside its data
)

// journalLimits bound what a journal keeps while nobody acknowledges it.
type journalLimits struct {
	memory  int // bytes of data before it spills to disk
	total   int // bytes in memory and on disk before it drops entries
	entries int
	held    int // bytes of all pending held hooks, which are never dropped
}

var defaultLimits = journalLimits{memory: 2 << 20, total: 128 << 20, entries: 100_000, held: 32 << 20}

// The journal keeps what panes report until its reader acknowledges it.
type journal struct {
	home   folder
	limits journalLimits

	mu sync.Mutex
	journalState
	spill   *os.File          // nil until needed
	titles  map[string]uint64 // each pane's unacknowledged Title
	reader  *link
	fedAt   time.Time
	feedDue time.Time // when a timer will feed the reader, if that is still to come
	held    map[uint64]*link
}

// journalState survives an upgrade.
type journalState struct {
	Records   []record // in order of Seq
	Newest    uint64
	Sent      uint64 // to the current reader
	EverSent  uint64 // to any reader
	Holds     map[uint64]hold
	InMemory  int // bytes of data
	OnDisk    int // bytes of data that are still wanted
	SpillSize int
}

// A record is an entry whose data may be in the spill file.
type record struct {
	Entry           wire.Entry
	Offset, Spilled int
}

// A hold is a hook that waits for its reply.
type hold struct {
	Pane string
	Size int
}

func newJournal(home folder, limits journalLimits, state journalState) *journal {
	j := &journal{home: home, limits: limits, journalState: state, titles: map[string]uint64{}, held: map[uint64]*link{}}
	if j.Holds == nil {
		j.Holds = map[uint64]hold{}
	}
	for _, r := range j.Records {
		if r.Entry.Kind == wire.Title {
			j.titles[r.Entry.Pane] = r.Entry.Seq
		}
	}
	return j
}

// record adds an entry, and takes data for its own.
func (j *journal) record(pane string, kind wire.Kind, data []byte) {
	j.recordPaced(pane, kind, data, 0)
}

// recordPaced is record, but the entry may wait until the interval has passed
// since the reader's last batch. Each batch costs the backend a transaction.
func (j *journal) recordPaced(pane string, kind wire.Kind, data []byte, interval time.Duration) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if kind == wire.Title {
		if i, found := j.search(j.titles[pane]); found {
			j.release(j.Records[i])
			j.Records = slices.Delete(j.Records, i, i+1)
		}
		j.titles[pane] = j.Newest + 1
	}
	j.keep(wire.Entry{Pane: pane, Kind: kind, Data: data})
	now, due := time.Now(), j.fedAt.Add(interval)
	switch {
	case j.reader == nil || !due.After(now):
		j.feed()
	case !j.feedDue.After(now) || due.Before(j.feedDue):
		j.feedDue = due
		h := j.reader.host
		time.AfterFunc(due.Sub(now), func() { h.enter(j.feedLater) })
	}
}

func (j *journal) add(entry wire.Entry) {
	j.keep(entry)
	j.feed()
}

func (j *journal) keep(entry wire.Entry) {
	j.Newest++
	entry.Seq, entry.At = j.Newest, time.Now()
	j.Records = append(j.Records, j.store(entry))
	if j.InMemory+j.SpillSize > j.limits.total || len(j.Records) > j.limits.entries {
		j.shed()
	}
}

// feedLater is feed for timers and ports, which do not hold the lock.
func (j *journal) feedLater() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.feed()
}

func (j *journal) search(seq uint64) (int, bool) {
	return slices.BinarySearchFunc(j.Records, seq, func(r record, seq uint64) int { return cmp.Compare(r.Entry.Seq, seq) })
}

// hold adds a HeldHook and returns its Seq, or 0 if too much is held already.
func (j *journal) hold(l *link, pane string, payload []byte) uint64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	total := len(payload)
	for _, h := range j.Holds {
		total += h.Size
	}
	if total > j.limits.held {
		return 0
	}
	seq := j.Newest + 1
	j.Holds[seq], j.held[seq] = hold{Pane: pane, Size: len(payload)}, l
	j.add(wire.Entry{Pane: pane, Kind: wire.HeldHook, Data: payload})
	return seq
}

// reply answers a held hook and records that, as one step.
func (j *journal) reply(seq uint64, output []byte) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if l := j.held[seq]; l == nil || !l.port.send(frame.New(frame.HookReply, output)) {
		j.settle(seq, wire.HookGone)
		return wire.ErrNotHeld
	}
	j.settle(seq, wire.HookReplied)
	return nil
}

// abandon records that a held hook has gone, unless it was answered.
func (j *journal) abandon(seq uint64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.settle(seq, wire.HookGone)
}

func (j *journal) settle(seq uint64, outcome wire.Kind) {
	l := j.held[seq]
	if l == nil {
		return
	}
	l.port.finish()
	pane := j.Holds[seq].Pane
	delete(j.held, seq)
	delete(j.Holds, seq)
	j.add(wire.Entry{Pane: pane, Kind: outcome, Ref: seq})
}

// exit lets the pane's held hooks go and adds its last entry.
func (j *journal) exit(pane string, code int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, seq := range slices.Sorted(maps.Keys(j.Holds)) {
		if j.Holds[seq].Pane == pane {
			j.settle(seq, wire.HookGone)
		}
	}
	delete(j.titles, pane)
	j.add(wire.Entry{Pane: pane, Kind: wire.Exit, Code: code})
}

// open makes l the reader.
func (j *journal) open(l *link, info wire.Info) {
	j.mu.Lock()
	previous := j.reader
	j.mu.Unlock()
	if previous != nil {
		previous.port.drain(bounded()) // its last acknowledgements count
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.reader != nil {
		j.reader.answer(wire.Response{}, wire.ErrReplaced)
	}
	l.respond(wire.Response{Info: info, Seq: j.Newest, Pending: len(j.Records) > 0})
	j.Sent = 0
	j.setReader(l)
}

func (j *journal) setReader(l *link) {
	j.reader = l
	l.port.whenDrained(j.feedLater)
	j.feed()
}

func (j *journal) dropReader(l *link) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.reader == l {
		j.reader = nil
	}
}

// feed sends the reader what it has not had, for as long as it keeps up.
func (j *journal) feed() {
	for j.reader != nil && j.reader.port.backlog() == 0 {
		next, _ := j.search(j.Sent + 1)
		var batch []wire.Entry
		for size := 0; next < len(j.Records) && size < batchBytes; next++ {
			entry := j.fetch(j.Records[next])
			batch, size = append(batch, entry), size+entryOverhead+len(entry.Data)
		}
		if len(batch) == 0 || !j.reader.port.send(wire.Encode(frame.Entries, batch)) {
			return
		}
		j.Sent, j.fedAt = batch[len(batch)-1].Seq, time.Now()
		j.EverSent = max(j.EverSent, j.Sent)
	}
}

// acknowledge forgets the entries up to seq, but none that no reader has been sent.
func (j *journal) acknowledge(seq uint64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	n, _ := j.search(min(seq, j.EverSent) + 1)
	for _, r := range j.Records[:n] {
		j.release(r)
	}
	clear(j.Records[:n])
	if j.Records = j.Records[n:]; len(j.Records) == 0 {
		j.Records = nil
	}
	if j.OnDisk == 0 {
		j.compact()
	}
}
