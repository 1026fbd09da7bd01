package ptyhost

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const startTimeout = 20 * time.Second

// Connect returns a client of the data folder's host, or ErrNotRunning.
func Connect(ctx context.Context, home string) (*Client, error) {
	socket, err := SocketPath(home)
	if err != nil {
		return nil, err
	}
	c := &Client{socket: socket}
	if _, err := c.Info(ctx); errors.Is(err, ErrHostGone) {
		return nil, ErrNotRunning
	} else if err != nil {
		return nil, err
	}
	return c, nil
}

// Start is Connect, but first starts binary as a detached host if none runs.
// However many callers start at once, a data folder gets one host.
func Start(ctx context.Context, home, binary string) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	// A launch that finds the folder locked ends quietly. The lock's holder may
	// be coming or going, so it takes another round to know.
	for pause := time.Duration(0); ; pause = 2*pause + time.Millisecond {
		c, err := Connect(ctx, home)
		if !errors.Is(err, ErrNotRunning) {
			return c, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, fmt.Errorf("the pane host does not answer; see %s: %w", LogPath(home), ctx.Err())
		}
		if err := launch(ctx, home, binary); err != nil {
			return nil, fmt.Errorf("start the pane host: %w", err)
		}
	}
}

// launch runs binary, which starts the host in the background and exits once
// that listens. The host is thus nobody's child, and no ending takes it along.
func launch(ctx context.Context, home, binary string) error {
	home, err := resolveHome(home)
	if err != nil {
		return err
	}
	if binary, err = filepath.Abs(binary); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, binary, "start", home)
	cmd.Dir = "/"
	cmd.Env = []string{"HOME=" + os.Getenv("HOME")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = time.Second
	out, err := cmd.CombinedOutput()
	if err != nil && len(out) > 0 {
		return fmt.Errorf("%s (%w)", strings.TrimSpace(string(out)), err)
	}
	return err
}
