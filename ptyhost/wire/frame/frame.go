// Package frame splits the host's socket into messages: a four-byte big-endian
// length, a type, and a body of that length. It stands apart from package wire
// so that the hook relay, which starts for every agent event, links no encoder.
package frame

import (
	"errors"
	"io"
)

// Type says what a frame's body holds. The numbers never change, because an
// agent's hook relay may be older or newer than the host.
type Type byte

// A connection opens with a Request, a Hook, a HeldHook or a RefusedHook.
const (
	Request     Type = 1  // a wire.Request
	Response    Type = 2  // a wire.Response
	Hook        Type = 3  // credential, newline, payload
	HeldHook    Type = 4  // the same, and the hook waits for a reply
	RefusedHook Type = 5  // credential, newline, why there is no payload
	HookReply   Type = 6  // what the hook prints
	Entries     Type = 7  // a batch of wire.Entry
	Output      Type = 8  // columns and rows, two bytes each, then bytes for a terminal
	Keys        Type = 9  // a viewer's input
	Text        Type = 10 // a capture, after its Response
)

const (
	// HeaderSize is the number of bytes before a frame's body.
	HeaderSize = 5
	// MaxToHost is the largest body that the host accepts.
	MaxToHost = 9 << 20
	// MaxFromHost is the largest body that a client accepts.
	MaxFromHost = 256 << 20
)

// ErrTooLarge reports a frame whose stated length is past the reader's limit.
var ErrTooLarge = errors.New("message too large")

// New returns a frame whose body is the parts joined.
func New(t Type, parts ...[]byte) []byte {
	n := 0
	for _, part := range parts {
		n += len(part)
	}
	b := AppendHeader(make([]byte, 0, HeaderSize+n), t, n)
	for _, part := range parts {
		b = append(b, part...)
	}
	return b
}

// AppendHeader appends what goes before a body of n bytes.
func AppendHeader(dst []byte, t Type, n int) []byte {
	return append(dst, byte(n>>24), byte(n>>16), byte(n>>8), byte(n), byte(t))
}

// Header decodes the first HeaderSize bytes of b.
func Header(b []byte, limit int) (t Type, size int, err error) {
	n := uint32(b[0])<<24 | uint32(b[1])<<16 | uint32(b[2])<<8 | uint32(b[3])
	if int64(n) > int64(limit) {
		return 0, 0, ErrTooLarge
	}
	return Type(b[4]), int(n), nil
}

// Read returns the next frame that the host sent.
func Read(r io.Reader) (Type, []byte, error) {
	var header [HeaderSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	t, size, err := Header(header[:], MaxFromHost)
	if err != nil {
		return 0, nil, err
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r, body); err != nil {
		return 0, nil, err
	}
	return t, body, nil
}
