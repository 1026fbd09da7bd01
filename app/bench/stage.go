package main

import (
	"bytes"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"path/filepath"
	"time"

	"foredeck/app/testkit"
)

// stage is where a world's actors report for work.
type stage struct {
	*run
	dir      string
	listener *net.UnixListener
	command  []string // starts an actor
}

func (r *run) stage(world *testkit.World) *stage {
	socket := filepath.Join(world.Root, "stage.sock")
	listener := must(net.ListenUnix("unix", &net.UnixAddr{Name: socket, Net: "unix"}))
	r.cleanup(listener.Close)
	return &stage{r, world.Root, listener, []string{must(os.Executable()), actorArgument, socket}}
}

// file saves terminal output as its program would print it: the PTY adds the carriage returns.
func (s *stage) file(name string, output []byte) string {
	path := filepath.Join(s.dir, name)
	check(os.WriteFile(path, bytes.ReplaceAll(output, []byte("\r\n"), []byte("\n")), 0o600))
	return path
}

// pane is a terminal with an Actor in it.
type pane struct {
	*run
	id    string
	actor *rpc.Client
}

// admit waits for the actor that has just been started in a terminal.
func (s *stage) admit(id string) pane {
	check(s.listener.SetDeadline(time.Now().Add(patience / 8)))
	actor := rpc.NewClient(must(s.listener.Accept()))
	s.cleanup(actor.Close)
	return pane{s.run, id, actor}
}

func (s *stage) open(in multiplexer) pane { return s.admit(in.open(s.command)) }

// begin calls one of the Actor's methods, and returns a function that waits for its result.
func (p pane) begin(method string, argument, result any) (wait func()) {
	call := p.actor.Go("Actor."+method, argument, result, nil)
	return func() { check(await(p.run, fmt.Sprintf("pane %s finishes %s", p.id, method), call.Done).Error) }
}

func (p pane) play(file, mark string) { p.begin("Play", Playback{file, mark}, nil)() }

// repeat starts Flood or Count, and returns a function that stops it and gives its count.
func (p pane) repeat(method, argument string) (stop func() int) {
	var count int
	wait := p.begin(method, argument, &count)
	return func() int {
		p.begin("Stop", None{}, nil)()
		wait()
		return count
	}
}

func await[T any](r *run, what string, result <-chan T) (value T) {
	select {
	case value = <-result:
	case <-time.After(patience):
		check(fmt.Errorf("gave up waiting until %s", what))
	case <-r.ctx.Done():
		check(r.ctx.Err())
	}
	return value
}
