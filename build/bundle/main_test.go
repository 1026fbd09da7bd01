package main

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"foredeck/app/api"
)

func TestTheBundleIsWhole(t *testing.T) {
	built := fstest.MapFS{}
	for _, name := range binaries {
		built[name] = &fstest.MapFile{Data: []byte(name)}
	}
	bundle := filepath.Join(t.TempDir(), "Foredeck.app")
	if err := assemble(os.DirFS("../.."), built, bundle); err != nil {
		t.Fatal(err)
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(bundle, "Contents", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}

	var plist struct {
		Items []string `xml:",any"`
	}
	if err := xml.Unmarshal(read("Info.plist"), &struct {
		Dict any `xml:"dict"`
	}{&plist}); err != nil {
		t.Fatal(err)
	}
	value := func(key string) string { return plist.Items[slices.Index(plist.Items, key)+1] }
	if got := value("CFBundleIdentifier") + " " + value("CFBundleVersion"); got != "app.foredeck.Foredeck "+api.Version {
		t.Errorf("the bundle is %s", got)
	}

	if main := read("MacOS/" + value("CFBundleExecutable")); string(main) != "foredeck-desktop" {
		t.Errorf("the bundle starts %s", main)
	}
	for _, name := range binaries {
		if _, err := exec.LookPath(filepath.Join(bundle, "Contents", "MacOS", name)); err != nil || name != strings.ToLower(name) {
			t.Errorf("%s must be executable, and differ from the others in more than case: %v", name, err)
		}
	}

	icon := read("Resources/" + value("CFBundleIconFile"))
	if string(icon[:4]) != "icns" || int(binary.BigEndian.Uint32(icon[4:])) != len(icon) {
		t.Fatalf("the icon begins with %q", icon[:8])
	}
	var sides []int
	for rest := icon[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		picture, err := png.DecodeConfig(bytes.NewReader(rest[8:]))
		if err != nil {
			t.Fatal(err)
		}
		sides = append(sides, picture.Width)
	}
	if !slices.Equal(slices.Compact(sides), []int{32, 64, 128, 256, 512, 1024}) {
		t.Errorf("the icon's sizes are %v", sides)
	}

	for _, owner := range []string{"MIT License", "Inter", "JetBrains Mono", "noto-sans-symbols"} {
		if !bytes.Contains(read("Resources/Licences.txt"), []byte(owner)) {
			t.Errorf("the licences lack %s", owner)
		}
	}
}

func TestSigningGoesFromTheInsideOut(t *testing.T) {
	tools := t.TempDir()
	if err := os.WriteFile(filepath.Join(tools, "codesign"), []byte("#!/bin/sh\nprintf '<%s>' \"$@\"; echo\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	for identity, hardened := range map[string]bool{"-": false, "Developer ID Application: A B (C)": true} {
		out, err := exec.Command("../sign.sh", identity, "My.app").Output()
		calls := strings.Split(strings.TrimSpace(string(out)), "\n")
		if err != nil || len(calls) != len(binaries)+1 || !strings.HasSuffix(calls[len(binaries)-1], "<My.app>") {
			t.Fatalf("%v: %s", err, out)
		}
		for _, call := range calls[:len(binaries)] {
			if !strings.Contains(call, "<--sign><"+identity+">") || strings.Contains(call, "<runtime>") != hardened {
				t.Errorf("with %q: codesign %s", identity, call)
			}
		}
	}
}

func TestLinuxGetsALauncherAnIconAndARule(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("these files are for Linux")
	}
	prefix := filepath.Join(t.TempDir(), `my "$100%" apps`)
	if out, err := exec.Command("../install-desktop.sh", prefix).CombinedOutput(); err != nil || !bytes.Contains(out, []byte("sudo cp")) {
		t.Fatalf("%v: %s", err, out)
	}
	for name, want := range map[string]string{
		"share/applications/foredeck.desktop":            `/my \\"\\$100%%\\" apps/bin/foredeck-desktop"`,
		"share/icons/hicolor/scalable/apps/foredeck.svg": "<svg",
		"lib/udev/rules.d/70-foredeck-deck.rules":        "uaccess",
	} {
		if text, err := os.ReadFile(filepath.Join(prefix, name)); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s: %v\n%s", name, want, err, text)
		}
	}
}
