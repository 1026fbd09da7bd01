package desktop

import (
	"context"
	"fmt"
	"net/url"
	"os"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"foredeck/app/api"
	"foredeck/app/launch"
)

// Bridge holds what the page may call. frontend/src/platform/wails.ts is its other half.
type Bridge struct {
	ctx     context.Context
	started chan struct{}
}

// window waits for Wails, which may let the page or a second launch call before it has started.
func (b *Bridge) window() context.Context {
	<-b.started
	return b.ctx
}

// Access finds or starts the backend, and gives the page a token for it.
func (b *Bridge) Access() (api.Access, error) {
	client, err := launch.Connect(b.window(), "window")
	if err != nil {
		return api.Access{}, err
	}
	return client.NewAccess(b.window())
}

// PickFolder shows the system's folder picker. It returns "" when the person cancels.
func (b *Bridge) PickFolder() (string, error) {
	start, _ := os.UserHomeDir() // without one, the picker chooses where to start
	return runtime.OpenDirectoryDialog(b.window(), runtime.OpenDialogOptions{
		Title: "Add a project", DefaultDirectory: start, CanCreateDirectories: true,
	})
}

// OpenLink opens a web address in the user's browser. Wails' own call would
// silently drop an address with a tilde or brackets in it.
func (b *Bridge) OpenLink(address string) error {
	link, err := webAddress(address)
	if err != nil {
		return err
	}
	return browser.OpenURL(link)
}

func webAddress(address string) (string, error) {
	link, err := url.Parse(address)
	if err != nil || link.Host == "" || link.Scheme != "http" && link.Scheme != "https" {
		return "", fmt.Errorf("%q is not a web address", address)
	}
	return link.String(), nil
}
