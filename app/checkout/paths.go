package checkout

import (
	"fmt"
	"strings"

	"foredeck/app/text"
)

func setOf(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}

// footprint is a set of paths that also knows the folders above them,
// since a file gets in the way of a folder of the same name.
type footprint struct{ paths, folders map[string]bool }

func footprintOf(lists ...[]string) footprint {
	f := footprint{map[string]bool{}, map[string]bool{}}
	for _, paths := range lists {
		for _, path := range paths {
			path = strings.TrimSuffix(path, "/")
			f.paths[path] = true
			for dir := parent(path); dir != "" && !f.folders[dir]; dir = parent(dir) {
				f.folders[dir] = true
			}
		}
	}
	return f
}

func parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }

func (f footprint) touches(path string) bool {
	if f.folders[path] {
		return true
	}
	for ; path != ""; path = parent(path) {
		if f.paths[path] {
			return true
		}
	}
	return false
}

// among returns those of the paths that the footprint touches.
func (f footprint) among(paths []string) (touched []string) {
	for _, path := range paths {
		if f.touches(strings.TrimSuffix(path, "/")) {
			touched = append(touched, path)
		}
	}
	return touched
}

// mostShown bounds a list of files in the API.
const mostShown = 200

func shown(paths []string) []string {
	list := []string{}
	for _, path := range paths[:min(len(paths), mostShown)] {
		list = append(list, strings.ReplaceAll(text.Visible(path), "\n", `\n`))
	}
	if rest := len(paths) - mostShown; rest > 0 {
		list = append(list, fmt.Sprintf("and %d more", rest))
	}
	return list
}

// few names the first files of a list, for a sentence.
func few(paths []string) string {
	names := strings.Join(shown(paths[:min(len(paths), 3)]), ", ")
	if len(paths) > 3 {
		return fmt.Sprintf("%s and %d more", names, len(paths)-3)
	}
	return names
}
