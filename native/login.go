package native

import (
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// StartAtLogin makes the desktop run a command at each login or, given none, stop doing so.
// The name tells this entry from others.
func StartAtLogin(name string, command []string) error {
	path, text, err := loginEntry(name, command)
	if err != nil {
		return err
	}
	if command == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if current, _ := os.ReadFile(path); string(current) == text {
		return nil // macOS announces a login item whenever its file is written
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// A desktop entry is unescaped twice: once as a string, and once as a command line.
var execEscapes = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", "$", `\\$`, "%", "%%", "\n", `\n`)

func autostartEntry(command []string) string {
	var words []string
	for _, word := range command {
		words = append(words, `"`+execEscapes.Replace(word)+`"`)
	}
	return "[Desktop Entry]\nType=Application\nName=Foredeck\nIcon=foredeck\nExec=" + strings.Join(words, " ") + "\n"
}

func launchAgent(label string, command []string) string {
	var words strings.Builder
	for _, word := range command {
		words.WriteString("<string>" + html.EscapeString(word) + "</string>")
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
	<key>Label</key><string>%s</string>
	<key>AssociatedBundleIdentifiers</key><string>%s</string>
	<key>ProgramArguments</key><array>%s</array>
	<key>RunAtLoad</key><true/>
	<key>ProcessType</key><string>Interactive</string>
	<key>LimitLoadToSessionType</key><string>Aqua</string>
	<key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`, label, BundleID, &words)
}
