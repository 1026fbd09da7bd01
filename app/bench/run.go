package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

// These bound one wait and a whole suite, so that a fault cannot hang the bench.
const (
	patience      = 2 * time.Minute
	suitePatience = 6 * time.Minute
)

// run is one suite in progress. Like a test, it stops at the first error (see check).
type run struct {
	ctx      context.Context // ends on Ctrl-C, or after suitePatience
	name     string
	rows     []row
	cleanups []func() error
}

type failure struct{ error }

// check ends the suite on an error. Call it only on the suite's own goroutine.
func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (r *run) do(measure func(*run)) (err error) {
	defer func() {
		stopped := recover()
		for _, cleanup := range slices.Backward(r.cleanups) {
			err = errors.Join(err, cleanup())
		}
		if f, ok := stopped.(failure); ok {
			err = errors.Join(f.error, err)
		} else if stopped != nil {
			panic(stopped)
		}
	}()
	measure(r)
	return nil
}

// cleanup registers a step for the end of the suite, however it ends. The last registered runs first.
func (r *run) cleanup(step func() error) { r.cleanups = append(r.cleanups, step) }

func (r *run) report(rows ...row) { r.rows = append(r.rows, rows...) }

func (r *run) logf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", r.name, fmt.Sprintf(format, args...))
}

// world makes a scratch user with a running backend, which lasts as long as the suite.
func (r *run) world() (*testkit.World, *api.Client) {
	world := must(testkit.Create())
	r.cleanup(world.Close)
	return world, must(world.Client())
}

func (r *run) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-r.ctx.Done():
		check(r.ctx.Err())
	}
}

// times runs step so many times and returns how long each took, in milliseconds.
func (r *run) times(count int, step func()) (taken samples) {
	for range count {
		check(r.ctx.Err())
		start := time.Now()
		step()
		taken = append(taken, ms(time.Since(start)))
	}
	return taken
}
