// Package desktop shows the web UI in a native window. It is one more client of
// the backend, which it starts when needed and leaves running when it quits.
package desktop

import (
	"context"
	"errors"
	"os"
	goruntime "runtime"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"

	"foredeck/app/home"
	"foredeck/frontend"
)

const onMac = goruntime.GOOS == "darwin"

var errNoDisplay = errors.New("there is no display to open a window on; run `foredeck open` for a link to the same UI in a browser")

// Run shows the window until the person quits. If the data folder already has a window, it raises that one.
func Run(icon []byte) error { return run(icon, attend) }

func run(icon []byte, work func(context.Context, *shell) error) error {
	if !onMac && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errNoDisplay
	}
	dir, err := home.Open()
	if err != nil {
		return err
	}
	seat, err := takeSeat(dir)
	if errors.Is(err, errSeatTaken) {
		return nil
	}
	if err != nil {
		return err
	}
	defer seat.leave()

	bridge := &Bridge{started: make(chan struct{})}
	shell := &shell{bridge: bridge, dir: dir, work: work, started: make(chan struct{}), stopped: make(chan struct{})}
	menus, err := applicationMenu(frontend.Commands, onMac, shell.Run, shell.Quit)
	if err != nil {
		return err
	}
	if onMac {
		shell.addInstallItem(menus)
	}
	go seat.onKnock(shell.Raise)
	err = wails.Run(&options.App{
		Title: "Foredeck", Width: 1280, Height: 820, MinWidth: 820, MinHeight: 520,
		BackgroundColour:  options.NewRGB(0x14, 0x17, 0x1d),
		AssetServer:       &assetserver.Options{Assets: frontend.Files()},
		Menu:              menus,
		Bind:              []any{bridge},
		DragAndDrop:       &options.DragAndDrop{EnableFileDrop: true},
		HideWindowOnClose: onMac,
		OnStartup: func(ctx context.Context) {
			bridge.ctx = ctx
			close(bridge.started)
			go shell.run(ctx)
		},
		OnBeforeClose: shell.beforeClose,
		Mac: &mac.Options{
			TitleBar: mac.TitleBarHiddenInset(),
			About:    &mac.AboutInfo{Title: "Foredeck", Message: "Run many coding agents, and see which one needs you.", Icon: icon},
		},
		Linux: &linux.Options{Icon: icon, ProgramName: "foredeck", WebviewGpuPolicy: linux.WebviewGpuPolicyOnDemand},
	})
	return errors.Join(err, shell.err)
}
