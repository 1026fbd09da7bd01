package desktop

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"foredeck/app/home"
	"foredeck/native"
)

// lasting finds one of our binaries at a path that will still be there after a restart.
func lasting(name string) (string, error) {
	path, err := home.Shipped(name)
	if strings.Contains(path, "/AppTranslocation/") {
		return "", errors.New("macOS runs this download from a temporary copy; move Foredeck to Applications and open it from there")
	}
	return path, err
}

// startAtLogin keeps one entry for each data folder, so that a second folder cannot undo the first's.
func startAtLogin(dir home.Dir, on bool) error {
	name := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(dir)))
	if !on {
		return native.StartAtLogin(name, nil)
	}
	self, err := lasting("foredeck-desktop")
	if err != nil {
		return err
	}
	if os.Getenv(home.Variable) == "" {
		return native.StartAtLogin(name, []string{self})
	}
	return native.StartAtLogin(name, []string{"/usr/bin/env", home.Variable + "=" + string(dir), self})
}

// addInstallItem is for the Mac, where the CLI lies inside the bundle.
func (s *shell) addInstallItem(bar *menu.Menu) {
	const file = 1 // after the application's own menu
	bar.Items[file].SubMenu.AddText("Install Command Line Tool…", nil, func(*menu.CallbackData) {
		dialog := runtime.MessageDialogOptions{Type: runtime.InfoDialog, Title: "The foredeck command is installed"}
		if link, err := installCLI(); err != nil {
			dialog = runtime.MessageDialogOptions{Type: runtime.ErrorDialog, Title: "The foredeck command was not installed", Message: err.Error()}
		} else {
			dialog.Message = "If your shell does not find it, add " + filepath.Dir(link) + " to your PATH."
		}
		_, _ = runtime.MessageDialog(s.bridge.window(), dialog) // it has only one button
	})
}

func installCLI() (link string, err error) {
	binary, err := lasting("foredeck")
	if err != nil {
		return "", err
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	link = filepath.Join(user, ".local", "bin", "foredeck")
	return link, linkTo(binary, link)
}

// linkTo makes a link, so that the command follows the app's updates. It replaces only another link.
func linkTo(binary, link string) error {
	if info, err := os.Lstat(link); err == nil {
		if info.Mode()&os.ModeSymlink == 0 {
			return fmt.Errorf("%s exists already; remove it, then try again", link)
		}
		if err := os.Remove(link); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
		return err
	}
	return os.Symlink(binary, link)
}
