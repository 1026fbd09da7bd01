package desktop

import (
	"errors"
	"slices"
	"testing"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"

	"foredeck/app/home"
	"foredeck/frontend"
)

func find(bar *menu.Menu, label string) *menu.MenuItem {
	for _, top := range bar.Items {
		if top.SubMenu == nil {
			continue
		}
		if i := slices.IndexFunc(top.SubMenu.Items, func(item *menu.MenuItem) bool { return item.Label == label }); i >= 0 {
			return top.SubMenu.Items[i]
		}
	}
	return nil
}

func TestMenusFollowTheCommandTable(t *testing.T) {
	for _, platform := range []struct {
		name           string
		newTask, allow string
	}{{"darwin", "Cmd+T", "Cmd+Y"}, {"linux", "Ctrl+Shift+T", ""}} {
		t.Run(platform.name, func(t *testing.T) {
			var ran string
			mac := platform.name == "darwin"
			bar, err := applicationMenu(frontend.Commands, mac, func(command string) { ran = command }, nil)
			if err != nil {
				t.Fatal(err)
			}
			for label, want := range map[string]string{"New Task…": platform.newTask, "Allow": platform.allow} {
				got := ""
				if accelerator := find(bar, label).Accelerator; accelerator != nil {
					got = keys.Stringify(accelerator, platform.name)
				}
				if got != want {
					t.Errorf("%s has the shortcut %q, want %q", label, got, want)
				}
			}
			if find(bar, "New Shell").Click(nil); ran != "new-shell" {
				t.Errorf("New Shell ran %q", ran)
			}
			if ownPaste := find(bar, "Paste") != nil; ownPaste == mac {
				t.Errorf("has a Paste of its own: %t", ownPaste)
			}
		})
	}
}

func TestADataFolderHasOneWindow(t *testing.T) {
	take := func(dir home.Dir) *seat {
		seat, err := takeSeat(dir)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(seat.leave)
		return seat
	}
	dir := home.Dir(t.TempDir())
	first := take(dir)
	take(home.Dir(t.TempDir()))
	if _, err := takeSeat(dir); !errors.Is(err, errSeatTaken) {
		t.Fatalf("a second window got %v", err)
	}
	first.onKnock(first.leave) // returns only if the knock came
	take(dir)
}

func TestOnlyWebAddressesOpen(t *testing.T) {
	for _, address := range []string{"file:///etc/passwd", "javascript:alert(1)", "ssh://host", "http:local", "-a Calculator", ""} {
		if _, err := webAddress(address); err == nil {
			t.Errorf("%q would open", address)
		}
	}
	const odd = "https://example.com/~me/Go_(game)"
	if got, err := webAddress(odd); got != odd {
		t.Errorf("got %q, %v", got, err)
	}
}
