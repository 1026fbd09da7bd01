// Package wire defines what the pane host and its client say to each other.
//
// Each call has a connection of its own: one Request frame, one Response frame.
// OpCapture adds a Text frame.
// OpJournal, OpView and OpAttach then keep the connection as a stream, on which
// the client sends further requests that get no answer and the host ends with a
// failed Response. Bodies are in encoding/gob, which leaves paths and arguments
// that are not UTF-8 alone and ignores fields that it does not know.
package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"

	"foredeck/ptyhost/wire/frame"
)

// Protocol is raised whenever a client and a host of different builds would
// misunderstand each other. OpInfo, OpUpgrade and OpShutdown work across all
// versions, so a mismatch can always be mended; other calls fail with ErrProtocol.
//
//	1: the first version
const Protocol = 1

// Op names a request.
type Op string

// The requests that open a connection.
const (
	OpInfo      Op = "info"
	OpSpawn     Op = "spawn"
	OpPanes     Op = "panes"
	OpInput     Op = "input"
	OpCapture   Op = "capture"
	OpEnd       Op = "end"
	OpFromAgent Op = "from-agent"
	OpJournal   Op = "journal"
	OpReply     Op = "reply"
	OpView      Op = "view"
	OpAttach    Op = "attach" // the tty's descriptor travels with the request
	OpUpgrade   Op = "upgrade"
	OpShutdown  Op = "shutdown"
)

// The requests within a stream.
const (
	OpAck    Op = "ack"
	OpOffer  Op = "offer"
	OpResize Op = "resize"
	OpColors Op = "colors"
)

// Request holds the arguments of every Op; each uses a few.
type Request struct {
	Protocol      int
	Op            Op
	Pane          string
	Spec          Spec
	Data          []byte
	Seq           uint64
	PID           int
	Size          Size
	FG, BG        uint32
	History, ANSI bool
	ScreenOnly    bool
	Binary        string
}

// Response holds the results of every Op.
type Response struct {
	Failure   *Failure
	Info      Info
	Panes     []Pane
	Data      []byte
	Seq       uint64
	Pending   bool
	FromAgent bool
}

// Size is a terminal's size in cells.
type Size struct{ Cols, Rows int }

// Check refuses a size that no pane may have.
func (s Size) Check() error {
	if s.Cols < MinCols || s.Rows < 1 || s.Cols > MaxCols || s.Rows > MaxRows {
		return fmt.Errorf("a terminal of %dx%d is outside %dx1 to %dx%d", s.Cols, s.Rows, MinCols, MaxCols, MaxRows)
	}
	return nil
}

// Clamp returns the nearest size that a pane may have.
func (s Size) Clamp() Size {
	return Size{Cols: min(max(s.Cols, MinCols), MaxCols), Rows: min(max(s.Rows, 1), MaxRows)}
}

// Encode returns a frame that holds a Request, a Response or a batch of entries.
func Encode[M Request | Response | []Entry](t frame.Type, message M) []byte {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(message); err != nil {
		panic(err) // gob can encode every value of these types
	}
	return frame.New(t, body.Bytes())
}

// Decode reads the body of a frame made by Encode.
func Decode[M Request | Response | []Entry](body []byte) (M, error) {
	var message M
	if err := gob.NewDecoder(bytes.NewReader(body)).Decode(&message); err != nil {
		return message, fmt.Errorf("malformed message: %w", err)
	}
	return message, nil
}

// EncodeOutput returns the frame for a viewer's Frame.
func EncodeOutput(f Frame) []byte {
	var size [4]byte
	binary.BigEndian.PutUint16(size[:], uint16(f.Cols))
	binary.BigEndian.PutUint16(size[2:], uint16(f.Rows))
	return frame.New(frame.Output, size[:], f.Data)
}

// DecodeOutput reads the body of a frame made by EncodeOutput.
func DecodeOutput(body []byte) (Frame, error) {
	if len(body) < 4 {
		return Frame{}, errors.New("malformed output frame")
	}
	return Frame{
		Cols: int(binary.BigEndian.Uint16(body)),
		Rows: int(binary.BigEndian.Uint16(body[2:])),
		Data: body[4:],
	}, nil
}
