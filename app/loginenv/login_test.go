package loginenv

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// withProfile returns a source whose shell reads only the given start-up file.
func withProfile(t *testing.T, profile string, patience time.Duration) (*Source, string) {
	home := t.TempDir()
	shell, rc := filepath.Join(home, "shell"), filepath.Join(home, ".bashrc")
	write(t, shell, "#!/bin/sh\nshift\nexec /bin/bash --noprofile --rcfile \"$HOME/.bashrc\" \"$@\"\n")
	write(t, rc, profile)
	return New(Env{"HOME": home, "SHELL": shell}, patience), rc
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestAnInteractiveProfileWithABannerGivesPathAndLocale(t *testing.T) {
	source, rc := withProfile(t, "echo 'Welcome=1'; export PATH=/from/profile LINES_OF=$'a\\nb=c'; trap 'echo bye' EXIT", time.Minute)
	env, err := source.Get()
	if err != nil || env["PATH"] != "/from/profile" || env["LINES_OF"] != "a\nb=c" || env["Welcome"] != "" || !strings.HasSuffix(env["LANG"], "UTF-8") {
		t.Errorf("got %q, %v", env, err)
	}
	write(t, rc, "export PATH=/edited LANG=de_DE.UTF-8")
	if env, _ := source.Get(); env["PATH"] != "/edited" || env["LANG"] != "de_DE.UTF-8" {
		t.Errorf("after an edit: %q", env)
	}
}

func TestABrokenProfileIsNamedAndLeavesABasicEnvironment(t *testing.T) {
	for profile, c := range map[string]struct {
		patience time.Duration
		want     string
	}{"sleep 600": {100 * time.Millisecond, "did not finish"}, "exit 0": {time.Minute, "ends it early"}} {
		source, _ := withProfile(t, profile, c.patience)
		if env, err := source.Get(); err == nil || !strings.Contains(err.Error(), c.want) || env["PATH"] == "" {
			t.Errorf("%s: got %q, %v", profile, env, err)
		}
	}
}

func TestARepositoryCannotSupplyAProgramThroughPath(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, "tool", "#!/bin/sh\n")
	if path, err := (Env{"PATH": ".:"}).LookPath("tool", dir); err == nil {
		t.Errorf("found %s", path)
	}
	if _, err := (Env{}).LookPath("./tool", dir); err != nil {
		t.Error(err)
	}
}
