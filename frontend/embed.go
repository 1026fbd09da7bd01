// Package frontend holds the built web UI, for the backend and the desktop window to serve.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// Files returns the built UI, with index.html at its root.
func Files() fs.FS {
	files, _ := fs.Sub(dist, "dist") // fails only for an invalid path
	return files
}

// Commands is the table behind the palette, the shortcuts and the application menus.
// src/commands/table.ts describes its fields.
//
//go:embed src/commands/commands.json
var Commands string
