package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The modes of what git tracks.
const (
	ModeAbsent     = "000000"
	ModeFile       = "100644"
	ModeExecutable = "100755"
	ModeLink       = "120000"
	ModeSubmodule  = "160000"
)

// Difference is how one file of the working tree differs from a commit.
type Difference struct {
	Path, OldPath  string // the same, unless it was renamed
	Mode, OldMode  string
	OldID          string
	Added, Removed int
	Binary         bool
	Hunks          string
}

// Comparison says what Diff is to compare.
type Comparison struct {
	From    string   // a commit or a tree
	Paths   []string // files or folders; none means all
	Context int      // lines around each change; 0 for no hunks at all
	Largest int      // a file of more bytes counts as binary
}

// Diff compares the working tree's tracked files. It refreshes the index, so that should be a scratch one.
func (t Tree) Diff(ctx context.Context, c Comparison) ([]Difference, error) {
	// Only the porcelain passes over files that were merely touched, so each setting that it heeds is overridden.
	args := []string{
		"diff", "--raw", "--numstat", "-z", "--no-abbrev", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "-O/dev/null",
		"--find-renames", "-l1000", "--diff-algorithm=myers", "--indent-heuristic", "--inter-hunk-context=0", "--submodule=short", "--ignore-submodules=none",
	}
	if c.Context > 0 {
		args = append(args, "--unified="+strconv.Itoa(c.Context))
	}
	out, err := t.WithEnv("GIT_LITERAL_PATHSPECS=1").
		WithConfig("diff.autoRefreshIndex=true", "diff.suppressBlankEmpty=false", "core.bigFileThreshold="+strconv.Itoa(c.Largest)).
		Run(ctx, slices.Concat(args, []string{c.From, "--"}, c.Paths)...)
	if err != nil {
		return nil, err
	}
	differences, patch := parseSummary(out)
	if c.Context > 0 {
		err = attachHunks(differences, patch)
	}
	return differences, err
}

// parseSummary reads the raw and numstat parts of a diff, and returns the patch that follows them.
func parseSummary(out string) (differences []Difference, patch string) {
	next := func() (field string) {
		field, out, _ = strings.Cut(out, "\x00")
		return field
	}
	byPath := map[string]int{}
	for strings.HasPrefix(out, ":") {
		raw := strings.Fields(next()[1:])
		d := Difference{OldMode: raw[0], Mode: raw[1], OldID: raw[2], OldPath: next()}
		if d.Path = d.OldPath; raw[4][0] == 'R' {
			d.Path = next()
		}
		byPath[d.Path] = len(differences)
		differences = append(differences, d)
	}
	for line := next(); line != ""; line = next() {
		counts := strings.SplitN(line, "\t", 3)
		path := counts[2]
		if path == "" {
			_, path = next(), next()
		}
		d := &differences[byPath[path]]
		d.Binary = counts[0] == "-"
		d.Added, _ = strconv.Atoi(counts[0])
		d.Removed, _ = strconv.Atoi(counts[1])
	}
	return differences, out
}

var errShifting = errors.New("the files changed while they were being compared; try again")

// attachHunks relies on order, since the names in a patch's headings are ambiguous.
func attachHunks(differences []Difference, patch string) error {
	sections := strings.Split("\n"+strings.TrimSuffix(patch, "\n"), "\ndiff --git ")[1:]
	for i := range differences {
		d, count := &differences[i], 1
		if d.Mode != ModeAbsent && d.OldMode != ModeAbsent && d.Mode[:2] != d.OldMode[:2] {
			count = 2 // a file that became a link is deleted and then added
		}
		if len(sections) < count {
			return errShifting
		}
		for _, section := range sections[:count] {
			if _, hunks, found := strings.Cut(section, "\n@@ "); found {
				d.Hunks += "@@ " + hunks + "\n"
			}
		}
		sections = sections[count:]
	}
	return nil
}

// Untracked lists the files that are neither tracked nor ignored. A nested repository ends with a slash.
func (t Tree) Untracked(ctx context.Context, paths []string) ([]string, error) {
	return t.WithEnv("GIT_LITERAL_PATHSPECS=1").Fields(ctx, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, paths...)...)
}

// Intend makes untracked files known to the index without storing them, so that Diff sees them.
func (t Tree) Intend(ctx context.Context, paths []string) error {
	// An entry with no time and the empty file's id never matches the disk, so git reads the file itself.
	empty, err := t.Line(ctx, "hash-object", "-w", "--stdin")
	if err != nil {
		return err
	}
	var entries strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&entries, "%s %s\t%s\x00", ModeFile, empty, path)
	}
	// Otherwise core.ignoreStat would have git trust these entries.
	return t.WithConfig("core.ignoreStat=false").WithInput(entries.String()).Do(ctx, "update-index", "-z", "--index-info")
}

// EmptyTree returns the id of the tree with no files.
func (t Tree) EmptyTree(ctx context.Context) (string, error) {
	return t.Line(ctx, "hash-object", "-t", "tree", "--stdin")
}

// WithScratchRepository runs use with an index and an object store of its own, which start as the repository's.
func (t Tree) WithScratchRepository(layout Layout, use func(Tree) error) error {
	store, err := os.MkdirTemp("", "foredeck-objects-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(store)
	if err := os.Mkdir(filepath.Join(store, "info"), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(store, "info", "alternates"), []byte(filepath.Join(layout.CommonDir, "objects")+"\n"), 0o600); err != nil {
		return err
	}
	return t.WithEnv("GIT_OBJECT_DIRECTORY="+store).WithScratchIndex(layout.GitDir, use)
}
