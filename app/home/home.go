// Package home locates the data folder and the files in it.
package home

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"foredeck/ptyhost"
)

// Variable names the data folder in the environment.
const Variable = "FOREDECK_HOME"

// Dir is a data folder. Two of them never share a process.
type Dir string

// Open finds the data folder, and makes it exist and private.
func Open() (Dir, error) {
	dir, err := locate()
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, "logs"), 0o700)
	}
	if err == nil {
		err = os.Chmod(dir, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("open the data folder (set %s to use another): %w", Variable, err)
	}
	return Dir(dir), nil
}

func locate() (string, error) {
	if dir := os.Getenv(Variable); dir != "" {
		return filepath.Abs(dir)
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) && runtime.GOOS != "darwin" {
		return filepath.Join(data, "foredeck"), nil
	}
	user, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(user, "Library", "Application Support", "Foredeck"), err
	}
	return filepath.Join(user, ".local", "share", "foredeck"), err
}

// Path names a file in the folder.
func (d Dir) Path(elements ...string) string {
	return filepath.Join(string(d), filepath.Join(elements...))
}

// Log is where a backend that started by itself writes.
func (d Dir) Log() string { return d.Path("logs", "backend.log") }

// Lock is held by the one backend of this folder for as long as it runs.
func (d Dir) Lock() string { return d.Path("backend.lock") }

// Socket is the backend's Unix socket, which lies elsewhere if the folder's path is too long for one.
func (d Dir) Socket() (string, error) {
	dir, err := ptyhost.RuntimeDir(string(d))
	return filepath.Join(dir, "api.sock"), err
}

// Shipped finds one of Foredeck's binaries, which are always installed side by side.
func Shipped(name string) (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	path := filepath.Join(filepath.Dir(self), name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s is missing beside %s; install Foredeck again: %w", name, self, err)
	}
	return path, nil
}

// Install writes a file by rename, so that a running agent finds either the old one or the new.
// A file that is already right is left alone.
func Install(path string, data []byte, mode fs.FileMode) error {
	if current, err := os.ReadFile(path); err == nil && bytes.Equal(current, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft := path + ".new"
	if err := os.WriteFile(draft, data, mode); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return os.Rename(draft, path)
}
