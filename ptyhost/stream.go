package ptyhost

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"syscall"

	"foredeck/ptyhost/wire"
	"foredeck/ptyhost/wire/frame"
)

// A stream is one connection to the host.
type stream struct {
	conn   *net.UnixConn
	reader *bufio.Reader
}

func (c *Client) call(ctx context.Context, request wire.Request) (wire.Response, error) {
	s, response, err := c.open(ctx, request, nil)
	if err == nil {
		s.conn.Close()
	}
	return response, err
}

// open sends a request, with any descriptors in rights, and awaits the response.
func (c *Client) open(ctx context.Context, request wire.Request, rights []byte) (*stream, wire.Response, error) {
	request.Protocol = Protocol
	message := wire.Encode(frame.Request, request)
	if _, _, err := frame.Header(message, frame.MaxToHost); err != nil {
		return nil, wire.Response{}, fmt.Errorf("%s: %w", request.Op, err)
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", c.socket)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		err = ErrNotRunning
	}
	if err != nil {
		return nil, wire.Response{}, err
	}
	s := &stream{conn: conn.(*net.UnixConn), reader: bufio.NewReader(conn)}
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	// If a write fails, the read below finds the host's reason or its absence.
	if n, _, err := s.conn.WriteMsgUnix(message, rights, nil); err == nil && n < len(message) {
		_, _ = conn.Write(message[n:])
	}
	var response wire.Response
	body, err := s.next(frame.Response)
	if err == nil {
		response, err = decodeResponse(body)
	}
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, wire.Response{}, err
	}
	return s, response, nil
}

// next returns the body of the next frame, which must be of the wanted type
// unless it is the failure that ends the stream.
func (s *stream) next(want frame.Type) ([]byte, error) {
	t, body, err := frame.Read(s.reader)
	if err != nil {
		return nil, lost(err)
	}
	if t == want {
		return body, nil
	}
	if t == frame.Response {
		if _, err := decodeResponse(body); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the pane host sent a frame of type %d, not %d", t, want)
}

func (s *stream) write(message []byte) error {
	_, err := s.conn.Write(message)
	return lost(err)
}

// tell sends a request that gets no answer.
func (s *stream) tell(request wire.Request) error {
	return s.write(wire.Encode(frame.Request, request))
}

func (s *stream) tellSize(op wire.Op, cols, rows int) error {
	size := wire.Size{Cols: cols, Rows: rows}
	if err := size.Check(); err != nil {
		return err
	}
	return s.tell(wire.Request{Op: op, Size: size})
}

func decodeResponse(body []byte) (wire.Response, error) {
	response, err := wire.Decode[wire.Response](body)
	if response.Failure != nil {
		return response, response.Failure
	}
	return response, err
}

// lost names a broken connection, unless our own side closed it.
func lost(err error) error {
	if err == nil || errors.Is(err, net.ErrClosed) || errors.Is(err, frame.ErrTooLarge) {
		return err
	}
	return ErrHostGone
}
