package daemon

import (
	"bytes"
	"log/slog"
	"slices"

	"foredeck/ptyhost/wire"
)

// store keeps an entry's data in memory while there is room or the disk fails.
func (j *journal) store(entry wire.Entry) record {
	size := len(entry.Data)
	if size > 0 && j.InMemory+size > j.limits.memory && entry.Kind != wire.Title && j.writeSpill(entry.Data) == nil {
		entry.Data = nil
		j.OnDisk += size
		j.SpillSize += size
		return record{Entry: entry, Offset: j.SpillSize - size, Spilled: size}
	}
	j.InMemory += size
	return record{Entry: entry}
}

func (j *journal) writeSpill(data []byte) (err error) {
	if j.spill == nil {
		if j.spill, err = j.home.scratch(); err != nil {
			return err
		}
	}
	_, err = j.spill.WriteAt(data, int64(j.SpillSize))
	return err
}

// fetch returns a record's entry with its data.
func (j *journal) fetch(r record) wire.Entry {
	if r.Spilled == 0 {
		return r.Entry
	}
	r.Entry.Data = make([]byte, r.Spilled)
	if _, err := j.spill.ReadAt(r.Entry.Data, int64(r.Offset)); err != nil {
		slog.Error("cannot read the journal's spill", "error", err)
		return lostAt(r.Entry)
	}
	return r.Entry
}

func lostAt(entry wire.Entry) wire.Entry {
	return wire.Entry{Seq: entry.Seq, At: entry.At, Pane: entry.Pane, Kind: wire.Lost}
}

func (j *journal) release(r record) {
	j.InMemory -= len(r.Entry.Data)
	j.OnDisk -= r.Spilled
}

// shed drops the oldest entries until the journal is at half its limits, so
// that it runs rarely. A pane's last dropped entry becomes its Lost.
func (j *journal) shed() {
	vital := j.vital()
	dropped := make(map[uint64]bool)
	lastDropped := make(map[string]uint64)
	for _, r := range j.Records {
		if j.InMemory+j.OnDisk <= j.limits.total/2 && len(j.Records)-len(dropped) <= j.limits.entries/2 {
			break
		}
		// A reader that may have seen a held hook must learn of its end.
		awaited := r.Entry.Kind == wire.HookGone && r.Entry.Ref <= j.EverSent
		if !vital[r.Entry.Seq] && !awaited {
			j.release(r)
			dropped[r.Entry.Seq], lastDropped[r.Entry.Pane] = true, r.Entry.Seq
		}
	}
	for _, seq := range lastDropped {
		i, _ := j.search(seq)
		j.Records[i] = record{Entry: lostAt(j.Records[i].Entry)}
		delete(dropped, seq)
	}
	j.Records = slices.DeleteFunc(j.Records, func(r record) bool { return dropped[r.Entry.Seq] })
	j.compact()
}

// vital returns the entries without which the reader would show a false state.
func (j *journal) vital() map[uint64]bool {
	// A report with an id is about a subagent, and must not displace the pane's own.
	type subject struct {
		pane     string
		subagent bool
	}
	vital := make(map[uint64]bool)
	latest := make(map[subject]uint64)
	for _, r := range j.Records {
		switch e := r.Entry; e.Kind {
		case wire.Exit, wire.Title, wire.HookReplied:
			vital[e.Seq] = true
		case wire.HeldHook:
			_, vital[e.Seq] = j.Holds[e.Seq]
		case wire.Status:
			report := j.fetch(r).Data
			latest[subject{e.Pane, bytes.HasPrefix(report, []byte("id=")) || bytes.Contains(report, []byte(":id="))}] = e.Seq
		}
	}
	for _, seq := range latest {
		vital[seq] = true
	}
	return vital
}

// compact closes the gaps in the spill file.
func (j *journal) compact() {
	if j.SpillSize == j.OnDisk {
		return
	}
	j.SpillSize = 0
	for i, r := range j.Records {
		if r.Spilled > 0 {
			entry := j.fetch(r)
			j.release(r)
			j.Records[i] = j.store(entry) // at or before where it was
		}
	}
	_ = j.spill.Truncate(int64(j.SpillSize)) // at worst, the space is reused later
}
