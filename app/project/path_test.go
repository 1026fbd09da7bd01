package project

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFolderHasOneSpelling(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir, typed := filepath.Join(root, "App"), filepath.Join(root, "app")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	_ = os.Symlink(dir, typed) // it exists already on a disk that ignores case
	if got, err := Resolve(typed); got != dir {
		t.Errorf("got %q, %v; want %q", got, err, dir)
	}
}
