package loginenv

import (
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Env is a set of environment variables.
type Env map[string]string

// Parse reads NAME=value entries.
func Parse(entries []string) Env {
	env := Env{}
	for _, entry := range entries {
		if name, value, found := strings.Cut(entry, "="); found && name != "" {
			env[name] = value
		}
	}
	return env
}

// List gives NAME=value entries, sorted.
func (e Env) List() []string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(e)) {
		entries = append(entries, name+"="+e[name])
	}
	return entries
}

// Drop removes the variables whose names match any of the patterns.
func (e Env) Drop(patterns []string) {
	maps.DeleteFunc(e, func(name, _ string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		})
	})
}

// LookPath finds a program as a shell with this environment would in dir.
// Relative PATH entries are skipped, so that a repository cannot supply the program.
func (e Env) LookPath(program, dir string) (string, error) {
	if strings.Contains(program, "/") {
		if !filepath.IsAbs(program) {
			program = filepath.Join(dir, program)
		}
		if _, err := exec.LookPath(program); err != nil {
			return "", fmt.Errorf("%s is not a program that can be run", program)
		}
		return program, nil
	}
	for _, folder := range filepath.SplitList(e["PATH"]) {
		if found, err := exec.LookPath(filepath.Join(folder, program)); err == nil && filepath.IsAbs(folder) {
			return found, nil
		}
	}
	return "", fmt.Errorf("%s is not on your PATH", program)
}
