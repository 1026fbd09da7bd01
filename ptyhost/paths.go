package ptyhost

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const (
	maxSocketPath = 103 // macOS's limit, the lower of the two platforms
	// MaxSocketName is the longest file name that is sure to fit in RuntimeDir.
	MaxSocketName = 16
)

// RuntimeDir returns, creating it, a short private folder for the sockets of a
// data folder: home/run if a socket's path fits there, else one under /tmp.
// TMPDIR is ignored, so that every client finds the same folder.
func RuntimeDir(home string) (string, error) {
	home, err := resolveHome(home)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, "run")
	if len(dir)+1+MaxSocketName > maxSocketPath {
		sum := sha256.Sum256([]byte(home))
		dir = fmt.Sprintf("/tmp/foredeck-%d-%x", os.Getuid(), sum[:10])
	}
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
		return "", fmt.Errorf("%s is not a folder of your own; remove it", dir)
	}
	if info.Mode().Perm() != 0o700 {
		return dir, os.Chmod(dir, 0o700)
	}
	return dir, nil
}

// SocketPath returns where the host of a data folder listens.
func SocketPath(home string) (string, error) {
	dir, err := RuntimeDir(home)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "host.sock"), nil
}

// LogPath returns where the host of a data folder writes its log.
func LogPath(home string) string { return filepath.Join(home, "logs", "host.log") }

// resolveHome creates the data folder and returns its one true path.
func resolveHome(home string) (string, error) {
	if err := os.MkdirAll(home, 0o700); err != nil {
		return "", fmt.Errorf("create the data folder: %w", err)
	}
	home, err := filepath.Abs(home)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(home)
}

// BuildOf returns what Info.Build would be if the host ran binary.
func BuildOf(binary string) (string, error) {
	f, err := os.Open(binary)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, f); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}
