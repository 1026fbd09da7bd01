package ptyhost

import (
	"context"

	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// Journal reads what the panes have reported. Ack and Close may be called
// while Next blocks.
type Journal struct {
	Epoch   string // with Entry.Seq, names an entry for good
	Backlog uint64 // the newest Seq when the journal was opened
	// Pending says whether any entry awaited acknowledgement then. If so, the
	// reader has caught up on receiving a Seq of at least Backlog.
	Pending bool

	stream *stream
}

// Journal opens the journal at its oldest unacknowledged entry. It has one
// reader: an earlier one fails with ErrReplaced.
func (c *Client) Journal(ctx context.Context) (*Journal, error) {
	s, response, err := c.open(ctx, wire.Request{Op: wire.OpJournal}, nil)
	if err != nil {
		return nil, err
	}
	return &Journal{Epoch: response.Info.Epoch, Backlog: response.Seq, Pending: response.Pending, stream: s}, nil
}

// Next waits for the next batch of entries.
func (j *Journal) Next() ([]Entry, error) {
	body, err := j.stream.next(frame.Entries)
	if err != nil {
		return nil, err
	}
	return wire.Decode[[]Entry](body)
}

// Ack lets the host forget every entry up to and including seq.
func (j *Journal) Ack(seq uint64) error {
	return j.stream.tell(wire.Request{Op: wire.OpAck, Seq: seq})
}

// Close stops reading. Unacknowledged entries wait for the next reader.
func (j *Journal) Close() error { return j.stream.conn.Close() }
