package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// actorArgument makes this program an Actor.
	actorArgument = "--actor"
	// A terminal answers the query only once it has taken in all that came before.
	statusQuery, statusAnswer = "\x1b[5n", "\x1b[0n"
	pieceSize                 = 64 << 10
)

// Actor is the program in every measured pane. It does what the bench asks over a socket.
type Actor struct {
	answered chan struct{}
	echoing  atomic.Bool
	stopped  atomic.Bool
}

// None is the argument or the result of a call that needs none.
type None = struct{}

func act(socket string) error {
	// Output processing stays on, as it is for real programs.
	stty := exec.Command("stty", "-echo", "-icanon")
	stty.Stdin = os.Stdin
	if err := stty.Run(); err != nil {
		return err
	}
	a := &Actor{answered: make(chan struct{}, 1)}
	if err := rpc.Register(a); err != nil {
		return err
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return err
	}
	go a.readInput()
	rpc.ServeConn(conn)
	return nil
}

func (a *Actor) readInput() {
	for input, matched := bufio.NewReader(os.Stdin), 0; ; {
		b, err := input.ReadByte()
		switch {
		case err != nil:
			return
		case a.echoing.Load():
			_, _ = os.Stdout.Write([]byte{b})
		case b == statusAnswer[0]:
			matched = 1
		case b != statusAnswer[matched]:
			matched = 0
		case matched == len(statusAnswer)-1:
			matched = 0
			a.answered <- None{}
		default:
			matched++
		}
	}
}

// finish prints a mark and waits until the terminal has taken in everything.
func (a *Actor) finish(mark string) error {
	_, err := fmt.Print("\x18\x1b[0m\r\x1b[K", mark, statusQuery)
	if err == nil {
		<-a.answered
	}
	return err
}

// Playback is a file to print, and a mark to put after it.
type Playback struct{ File, Mark string }

func (a *Actor) Play(p Playback, _ *None) error {
	cat := exec.Command("cat", p.File)
	cat.Stdout = os.Stdout
	if err := cat.Run(); err != nil {
		return err
	}
	return a.finish(p.Mark)
}

// Echo has every later key printed.
func (a *Actor) Echo(None, *None) error { //nolint:unparam // net/rpc fixes the signature
	a.echoing.Store(true)
	return nil
}

// Flood prints a file over and over until Stop, and counts the bytes.
func (a *Actor) Flood(file string, printed *int) error {
	data, err := os.ReadFile(file)
	for rest := data; err == nil && !a.stopped.Swap(false); {
		var n int
		n, err = os.Stdout.Write(rest[:min(len(rest), pieceSize)])
		*printed += n
		if rest = rest[n:]; len(rest) == 0 {
			rest = data
		}
	}
	if err != nil {
		return err
	}
	return a.finish("")
}

// Count prints numbered lines until Stop, and says how many.
func (a *Actor) Count(label string, lines *int) error {
	for ; !a.stopped.Swap(false); *lines++ {
		if _, err := fmt.Print(numbered(label, *lines)); err != nil {
			return err
		}
		time.Sleep(2 * time.Millisecond)
	}
	return a.finish("")
}

func numbered(label string, n int) string { return fmt.Sprintf("%s line %d\n", label, n) }

func (a *Actor) Stop(None, *None) error { //nolint:unparam // net/rpc fixes the signature
	a.stopped.Store(true)
	return nil
}

// Command is a program for an Actor to run, as an agent runs a hook.
type Command struct {
	Args  []string
	Input string
}

// Outcome is how a Command went.
type Outcome struct {
	Started, Ended time.Time
	Output         string
}

func (a *Actor) Run(c Command, outcome *Outcome) error {
	var output bytes.Buffer
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Stdin, cmd.Stdout = strings.NewReader(c.Input), &output
	started := time.Now()
	err := cmd.Run()
	*outcome = Outcome{started, time.Now(), output.String()}
	return err
}
