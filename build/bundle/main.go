// Command bundle lays out Foredeck.app, unsigned. It runs in the repository's root:
//
//	go run ./build/bundle BINARIES BUNDLE
package main

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/image/draw"

	"foredeck/app/api"
	"foredeck/native"
)

//go:embed Info.plist
var infoPlist string

// The bundle's executable is not named Foredeck, which a Mac's disk could not tell from the CLI.
var binaries = []string{"foredeck-desktop", "foredeck", "foredeck-host", "foredeck-hook"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: bundle BINARIES BUNDLE")
	}
	if err := assemble(os.DirFS("."), os.DirFS(os.Args[1]), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func assemble(source, built fs.FS, bundle string) error {
	icon, err := iconFile(source)
	if err != nil {
		return err
	}
	notices, err := licences(source)
	if err != nil {
		return err
	}
	files := map[string][]byte{
		"Info.plist":              []byte(strings.NewReplacer("$ID", native.BundleID, "$VERSION", api.Version).Replace(infoPlist)),
		"PkgInfo":                 []byte("APPL????"),
		"Resources/Foredeck.icns": icon,
		"Resources/Licences.txt":  notices,
	}
	for _, name := range binaries {
		if files["MacOS/"+name], err = fs.ReadFile(built, name); err != nil {
			return err
		}
	}
	for name, data := range files {
		target, mode := filepath.Join(bundle, "Contents", name), fs.FileMode(0o644)
		if path.Dir(name) == "MacOS" {
			mode = 0o755
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, mode); err != nil {
			return err
		}
	}
	return nil
}

// licences joins Foredeck's own with those of the fonts in the deck and in the window.
func licences(source fs.FS) ([]byte, error) {
	var all bytes.Buffer
	for _, pattern := range []string{"LICENSE", "deck/typeset/fonts/*-LICENSE.txt", "frontend/node_modules/@fontsource*/*/LICENSE"} {
		names, _ := fs.Glob(source, pattern) // the patterns are well formed
		if names == nil {
			return nil, fmt.Errorf("no licence matches %s", pattern)
		}
		for _, name := range names {
			text, err := fs.ReadFile(source, name)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&all, "==== %s\n\n%s\n", name, text)
		}
	}
	return all.Bytes(), nil
}

// iconSizes are the kinds of PNG in an icns file, with their sides in pixels.
var iconSizes = []struct {
	kind string
	side int
}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}, {"ic10", 1024}}

func iconFile(source fs.FS) ([]byte, error) {
	file, err := source.Open("build/appicon.png")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	original, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	var chunks []byte
	for _, size := range iconSizes {
		scaled := image.NewRGBA(image.Rect(0, 0, size.side, size.side))
		draw.CatmullRom.Scale(scaled, scaled.Rect, original, original.Bounds(), draw.Src, nil)
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, scaled); err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk(size.kind, encoded.Bytes())...)
	}
	return chunk("icns", chunks), nil
}

// chunk is a kind, a length that counts these eight bytes too, and the data.
func chunk(kind string, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
}
