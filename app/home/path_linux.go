package home

import "path/filepath"

// RealPath is the one path of a folder, without links.
func RealPath(dir string) (string, error) { return filepath.EvalSymlinks(dir) }
