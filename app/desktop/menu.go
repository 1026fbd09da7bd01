package desktop

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
)

// applicationMenu builds the menus from the page's command table, in the table's order.
func applicationMenu(table string, mac bool, run func(command string), quit func()) (*menu.Menu, error) {
	bar := menu.NewMenu()
	menus := map[string]*menu.Menu{}
	for id, command := range gjson.Parse(table).ForEach {
		title := command.Get("menu").Str
		if title == "" || mac && command.Get("linux").Exists() && !command.Get("mac").Exists() {
			continue // on a Mac, Copy and Paste belong to the system's Edit menu
		}
		if menus[title] == nil {
			menus[title] = bar.AddSubmenu(title)
		}
		if command.Get("divided").Bool() {
			menus[title].AddSeparator()
		}
		accelerator, err := acceleratorOf(command, mac)
		if err != nil {
			return nil, fmt.Errorf("the shortcut of %s: %w", id.Str, err)
		}
		menus[title].AddText(command.Get("label").Str, accelerator, func(*menu.CallbackData) { run(id.Str) })
	}
	if mac {
		file, rest := bar.Items[0], bar.Items[1:]
		bar = menu.NewMenuFromItems(menu.AppMenu(), file, menu.EditMenu())
		bar.Items = append(bar.Items, rest...)
		bar.Append(menu.WindowMenu())
		return bar, nil
	}
	menus["File"].AddText("Quit (agents keep running)", keys.Combo("q", keys.ControlKey, keys.ShiftKey), func(*menu.CallbackData) { quit() })
	return bar, nil
}

func acceleratorOf(command gjson.Result, mac bool) (*keys.Accelerator, error) {
	chord := command.Get("linux").Str
	switch {
	case mac:
		chord = strings.Replace(command.Get("mac").Str, "cmd", "cmdorctrl", 1)
	case command.Get("answers").Bool():
		chord = "" // GTK would take the key before the page and repeat it, answering ask after ask
	}
	if chord == "" {
		return nil, nil
	}
	return keys.Parse(chord)
}
