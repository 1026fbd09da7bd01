package changes

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"foredeck/app/api"
	"foredeck/app/checkout"
	"foredeck/app/git"
	"foredeck/app/text"
)

// quoted writes a path so that it is safe to show, and localPath still finds its exact bytes.
func quoted(path string) string {
	if strings.HasPrefix(path, `"`) || strings.ContainsAny(path, "\n\t") || text.Visible(path) != path {
		return strconv.QuoteToASCII(path)
	}
	return path
}

// localPath cleans a request's path, which must not lead out of top. It gives "." for top itself.
func localPath(top, given string) (string, error) {
	path := given
	if exact, err := strconv.Unquote(given); err == nil && given[0] == '"' {
		path = exact
	}
	if inside, err := filepath.Rel(top, path); err == nil { // it was absolute
		path = inside
	}
	if path = filepath.Clean(path); !filepath.IsLocal(path) || strings.Contains(path, "\x00") {
		return "", api.Invalid("%s is outside the checkout", text.Line(given, 200))
	}
	return path, nil
}

func localPaths(top string, given []string) (paths []string, err error) {
	paths = make([]string, len(given))
	for i := range given {
		if paths[i], err = localPath(top, given[i]); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// visible also spells out bytes that are not UTF-8, which would otherwise all look alike.
func visible(content string) string {
	if !utf8.ValidString(content) {
		var out strings.Builder
		for content != "" {
			r, size := utf8.DecodeRuneInString(content)
			if r == utf8.RuneError && size == 1 {
				fmt.Fprintf(&out, `\x%02x`, content[0])
			} else {
				out.WriteRune(r)
			}
			content = content[size:]
		}
		content = out.String()
	}
	return text.Visible(content)
}

// visibleText shows carriage returns only where line endings are mixed.
func visibleText(content string) string {
	if strings.Count(content, "\r\n") == strings.Count(content, "\n") {
		content = strings.ReplaceAll(content, "\r\n", "\n")
	}
	return visible(content)
}

// visibleHunks shows carriage returns only where line endings are mixed, or are what changed.
func visibleHunks(hunks string) string {
	bare := 0 // lines of the file that end without one
	for line := range strings.Lines(hunks) {
		switch {
		case line[0] == '\\': // the line before had no ending at all
			bare--
		case line[0] != '@' && !strings.HasSuffix(line, "\r\n"):
			bare++
		}
	}
	if bare == 0 {
		hunks = strings.ReplaceAll(hunks, "\r\n", "\n")
	}
	return visible(hunks)
}

func tooLarge(size int64) *api.Preview {
	return &api.Preview{Size: size, Unshown: fmt.Sprintf("It is larger than %d MB, the most that is shown or downloaded here.", api.LargestFile>>20)}
}

func previewOf(content []byte) *api.Preview {
	preview := &api.Preview{Size: int64(len(content))}
	// Git's own test. It comes first, since text may well start with a bitmap's letters, such as BM.
	binary := bytes.IndexByte(content[:min(len(content), 8000)], 0) >= 0
	switch kind := http.DetectContentType(content); {
	case !binary:
		preview.Text = visibleText(string(content))
	case strings.HasPrefix(kind, "image/"): // never SVG
		preview.Image = "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
	default:
		preview.Unshown = "It is not text."
	}
	return preview
}

// previews shows both sides of a file that has no lines to compare.
func previews(ctx context.Context, at checkout.Location, file git.Difference) (before, after *api.Preview, err error) {
	if file.OldMode != git.ModeAbsent && file.OldMode != git.ModeSubmodule {
		if before, err = storedPreview(ctx, at.Git, file.OldID); err != nil {
			return nil, nil, err
		}
	}
	if file.Mode != git.ModeAbsent {
		root, err := os.OpenRoot(at.Top)
		if err != nil {
			return nil, nil, err
		}
		defer root.Close()
		now, err := open(root, file.Path)
		return before, now.Preview, err
	}
	return before, nil, nil
}

func storedPreview(ctx context.Context, tree git.Tree, id string) (*api.Preview, error) {
	out, err := tree.Line(ctx, "cat-file", "-s", id)
	if err != nil {
		// Only a starting point that was merged in a scratch store can lose a file.
		return &api.Preview{Unshown: "Git does not have this version."}, ctx.Err()
	}
	if size, _ := strconv.ParseInt(out, 10, 64); size > api.LargestFile {
		return tooLarge(size), nil
	}
	content, err := tree.Run(ctx, "cat-file", "blob", id)
	return previewOf([]byte(content)), err
}
