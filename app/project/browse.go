package project

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"foredeck/app/api"
)

// Browse lists the folders in dir, or in the home folder, leaving out hidden ones.
func Browse(dir string) (api.Folder, error) {
	dir, err := Resolve(cmp.Or(dir, "~"))
	if err != nil {
		return api.Folder{}, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return api.Folder{}, api.Invalid("the folder %q cannot be read: %v", dir, errors.Unwrap(err))
	}
	folder := api.Folder{Dir: dir, Children: []string{}}
	if parent := filepath.Dir(dir); parent != dir {
		folder.Parent = parent
	}
	for _, entry := range entries {
		if entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil && info.IsDir() {
			folder.Children = append(folder.Children, entry.Name())
		}
	}
	return folder, nil
}
