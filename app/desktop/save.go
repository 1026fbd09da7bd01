package desktop

import (
	"os"
	"path/filepath"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// SaveFile writes content to wherever the person chooses, since the window has no downloads of its own.
func (b *Bridge) SaveFile(name string, content []byte) error {
	start, _ := os.UserHomeDir() // without one, the dialog chooses where to start
	path, err := runtime.SaveFileDialog(b.window(), runtime.SaveDialogOptions{
		Title: "Download", DefaultDirectory: start, DefaultFilename: filepath.Base(name), CanCreateDirectories: true,
	})
	if err != nil || path == "" {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}
