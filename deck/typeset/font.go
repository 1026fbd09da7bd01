// Package typeset measures, wraps and draws small text. It shapes any script, with the
// bundled fonts first and the system's for the rest. Nothing is loaded until it is needed.
package typeset

import (
	"bytes"
	_ "embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// Font is one of the bundled fonts.
type Font int

const (
	UI   Font = iota // Inter
	Mono             // JetBrains Mono, for literal text
)

var (
	//go:embed fonts/Inter-SemiBold.ttf
	inter []byte
	//go:embed fonts/JetBrainsMono-Medium.ttf
	jetBrainsMono []byte
)

var bundled = sync.OnceValue(func() (fonts [2]*font.Font) {
	for i, file := range [][]byte{UI: inter, Mono: jetBrainsMono} {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			panic(err) // the file is part of the program
		}
		fonts[i] = face.Font
	}
	return fonts
})

// installed is a font of the system, of which only the list of characters has been read.
type installed struct {
	characters font.Cmap
	load       func() *font.Font // nil when the file cannot be read
}

var systemFonts = sync.OnceValue(func() []installed {
	home, _ := os.UserHomeDir() // without one, the system's folders remain
	return scan("/System/Library/Fonts", "/Library/Fonts", home+"/Library/Fonts",
		"/usr/share/fonts", "/usr/local/share/fonts", home+"/.local/share/fonts")
})

// scan lists the fonts under some folders, the plainest first. It skips what it cannot read.
func scan(folders ...string) (fonts []installed) {
	var paths []string
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			name := strings.ToLower(filepath.Base(path))
			// These two claim every character, and draw none of them as itself.
			placeholder := containsAny(name, "lastresort", "adobeblank")
			if !placeholder && slices.Contains([]string{".ttf", ".ttc", ".otf", ".otc"}, filepath.Ext(name)) {
				paths = append(paths, path)
			}
			return nil
		})
	}
	slices.SortStableFunc(paths, func(a, b string) int { return ornament(a) - ornament(b) })
	for _, path := range paths {
		if characters := readFont(path, readCharacters); characters != nil {
			fonts = append(fonts, installed{characters, sync.OnceValue(func() *font.Font { return readFont(path, font.NewFont) })})
		}
	}
	return fonts
}

// ornament guesses from a file's name how badly its font reads on a key.
func ornament(path string) int {
	if containsAny(strings.ToLower(filepath.Base(path)), "italic", "oblique", "serif", "thin", "light", "black", "condensed", "mono", "math") {
		return 1
	}
	return 0
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// readFont reads from a file's first font, and returns nothing on an error.
func readFont[T any](path string, read func(*opentype.Loader) (T, error)) (nothing T) {
	file, err := os.Open(path)
	if err != nil {
		return nothing
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil || len(loaders) == 0 {
		return nothing
	}
	if result, err := read(loaders[0]); err == nil {
		return result
	}
	return nothing
}

func readCharacters(loader *opentype.Loader) (font.Cmap, error) {
	raw, err := loader.RawTable(opentype.MustNewTag("cmap"))
	if err != nil {
		return nil, err
	}
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return nil, err
	}
	characters, _, err := font.ProcessCmap(table, tables.FPNone)
	return characters, err
}

// fallback picks the face for each character of a text that is set in one bundled font.
type fallback struct {
	setter *Setter
	first  Font
}

// ResolveFace returns the first font when none can draw r, which then shows as a box.
func (f fallback) ResolveFace(r rune) *font.Face {
	return f.setter.resolved.get(character{f.first, r}, func() *font.Face { return f.search(r) })
}

type character struct {
	font Font
	code rune
}

func (f fallback) search(r rune) *font.Face {
	first, other := f.setter.face(bundled()[f.first]), f.setter.face(bundled()[1-f.first])
	switch {
	case draws(first, r):
		return first
	case draws(other, r):
		return other
	}
	for _, candidate := range f.setter.system() {
		if _, has := candidate.characters.Lookup(r); has && candidate.load() != nil {
			if face := f.setter.face(candidate.load()); draws(face, r) {
				return face
			}
		}
	}
	return first
}

// draws is false for a glyph that is only a colour picture, as emoji are.
func draws(face *font.Face, r rune) bool {
	glyph, has := face.NominalGlyph(r)
	if !has {
		return false
	}
	_, outlined := face.GlyphData(glyph).(font.GlyphOutline)
	return outlined
}
