package checkout

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/home"
)

// radar predicts conflicts. It turns each checkout's uncommitted work into a commit and merges
// those in memory, only for pairs whose paths overlap. Its objects go to a store of its own,
// so the repository is not written at all.
type radar struct {
	swept   string // the state of the last sweep
	git     git.Tree
	merges  int
	commits map[string]string      // by side.key
	results map[[2]string][]string // by pair of commits
}

// side is the work of one checkout, or the default branch with what is uncommitted on it.
type side struct {
	tree
	label string
	paths []string
	mark  footprint
}

func (s side) key() string { return fmt.Sprint(s.Path, s.Head, s.files.print) }

const (
	// mostRadarMerges is when the store is emptied, so that it cannot grow without end.
	mostRadarMerges = 2000
	// largestBystander is the largest file that is read though no other side touches it.
	largestBystander = 1 << 20
)

// sweep returns the clashes by checkout path, unless nothing has changed since the last sweep.
func (d *radar) sweep(ctx context.Context, r *repo, now survey) (clashes map[string][]api.Clash, changed bool) {
	trunk, sides := sidesOf(now)
	state := trunk.key()
	for _, s := range sides {
		state += s.key() + s.label
	}
	if state == d.swept {
		return nil, false
	}
	clashes, err := d.compare(ctx, r, now, trunk, sides)
	if ctx.Err() != nil {
		return nil, false
	}
	if err != nil {
		slog.Warn("predict conflicts", "project", r.project.Name, "error", err)
		d.commits = nil // the repository may have lost objects that the store counts on
	}
	d.swept = state
	return clashes, true
}

func sidesOf(now survey) (trunk side, sides []side) {
	trunk = side{tree: tree{Worktree: git.Worktree{Head: now.trunk.tip}, files: &files{}}, label: now.trunk.name}
	for _, t := range now.trees {
		switch {
		case t.files == nil || t.history == nil || t.history.base == "" || t.Operation != "":
		case t.Branch == now.trunk.name:
			trunk.tree = t
		case !t.history.merged || len(t.files.Changed) > 0:
			s := side{tree: t, label: t.name}
			if t.main {
				s.label = cmp.Or(t.Branch, "the main checkout") // its name is that of the default branch
			}
			sides = append(sides, s)
		}
	}
	return trunk, sides
}

// compare goes on past a pair that it cannot merge, and returns the first such failure.
func (d *radar) compare(ctx context.Context, r *repo, now survey, trunk side, sides []side) (clashes map[string][]api.Clash, failed error) {
	clashes = map[string][]api.Clash{}
	if len(sides) == 0 {
		return clashes, nil
	}
	if err := d.prepare(r, now.layout); err != nil {
		return clashes, err
	}
	report := func(a, b side, files []string) {
		if len(files) > 0 {
			clashes[a.Path] = append(clashes[a.Path], api.Clash{Name: b.label, Files: shown(files)})
			clashes[b.Path] = append(clashes[b.Path], api.Clash{Name: a.label, Files: shown(files)})
		}
	}
	for i := range sides {
		s := &sides[i]
		if s.paths = s.files.Touched(); !s.history.merged {
			s.paths = append(s.paths, s.history.paths...)
		}
		s.mark = footprintOf(s.paths)
	}
	incoming := map[string][]string{} // what the default branch has changed, by base
	for _, s := range sides {
		if _, read := incoming[s.history.base]; !read && s.history.behind > 0 {
			paths, err := r.git.ChangedPaths(ctx, s.history.base, now.trunk.tip)
			if err != nil {
				return clashes, err
			}
			incoming[s.history.base] = paths
		}
		files, err := d.against(ctx, r, s, trunk, s.mark.among(slices.Concat(incoming[s.history.base], trunk.files.Touched())))
		failed = cmp.Or(failed, err)
		report(s, trunk, files)
	}
	for i, a := range sides {
		for _, b := range sides[i+1:] {
			shared := slices.Concat(a.mark.among(b.paths), b.mark.among(a.paths))
			files, err := d.merge(ctx, a, b, shared, "")
			if failed = cmp.Or(failed, err); len(files) == 0 {
				continue
			}
			// A file that only one of the two has changed is a quarrel with the default branch.
			upstream, both := setOf(slices.Concat(incoming[a.history.base], incoming[b.history.base])), setOf(shared)
			report(a, b, slices.DeleteFunc(slices.Clone(files), func(file string) bool { return upstream[file] && !both[file] }))
		}
	}
	return clashes, failed
}

// against merges a side with the default branch, as an update would: without what has landed already.
func (d *radar) against(ctx context.Context, r *repo, s, trunk side, shared []string) ([]string, error) {
	files, err := d.merge(ctx, s, trunk, shared, "")
	if err != nil || len(files) == 0 {
		return files, err
	}
	key := "landed " + trunk.Head + s.Head
	landed, known := d.commits[key]
	if !known {
		if landed, err = r.landedPart(ctx, trunk.Head, s.Head); err != nil {
			return nil, err
		}
		d.commits[key] = landed
	}
	if landed == "" {
		return files, nil
	}
	return d.merge(ctx, s, trunk, shared, landed)
}

// merge returns the files in which two sides conflict. If b has the work of a commit of a's, landed names it.
func (d *radar) merge(ctx context.Context, a, b side, shared []string, landed string) ([]string, error) {
	if len(shared) == 0 {
		return nil, nil
	}
	ours, err := d.commit(ctx, a, shared)
	if err != nil {
		return nil, err
	}
	theirs, err := d.commit(ctx, b, shared)
	if err != nil {
		return nil, err
	}
	pair := [2]string{ours, theirs + landed}
	if files, known := d.results[pair]; known {
		return files, nil
	}
	if landed != "" {
		if theirs, err = d.git.PrivateCommit(ctx, theirs+"^{tree}", "radar", theirs, landed); err != nil {
			return nil, err
		}
	}
	_, files, err := d.git.MergeTree(ctx, ours, theirs)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		// Git moves a file that is in a folder's way aside, and names it after its commit.
		files[i] = strings.TrimSuffix(strings.TrimSuffix(file, "~"+ours), "~"+theirs)
	}
	d.merges++
	d.results[pair] = files
	return files, nil
}

// commit returns a commit of a side as its files are now.
func (d *radar) commit(ctx context.Context, s side, shared []string) (id string, err error) {
	wanted := setOf(shared)
	paths := slices.DeleteFunc(s.files.Touched(), func(path string) bool {
		info, err := os.Lstat(filepath.Join(s.Path, path))
		return strings.HasSuffix(path, "/") || err == nil && info.Size() > largestBystander && !wanted[path]
	})
	if len(paths) == 0 {
		return s.Head, nil
	}
	key := fmt.Sprint(s.key(), len(paths))
	if id, known := d.commits[key]; known {
		return id, nil
	}
	err = d.git.At(s.Path).WithScratchIndex(s.GitDir, func(scratch git.Tree) error {
		if err := scratch.Stage(ctx, paths); err != nil {
			return err
		}
		tree, err := scratch.Line(ctx, "write-tree")
		if err == nil {
			id, err = scratch.PrivateCommit(ctx, tree, "radar", s.Head)
		}
		return err
	})
	if err == nil {
		maps.DeleteFunc(d.commits, func(old, _ string) bool {
			return strings.HasPrefix(old, s.Path+s.Head) && !strings.HasPrefix(old, s.key())
		})
		d.commits[key] = id
	}
	return id, err
}

// prepare gives the radar an empty store that can read the repository's objects.
func (d *radar) prepare(r *repo, layout git.Layout) error {
	if d.commits != nil && d.merges < mostRadarMerges {
		return nil
	}
	store := r.Home.Path("cache", "radar", r.project.ID)
	if err := os.RemoveAll(store); err != nil {
		return err
	}
	if err := home.Install(filepath.Join(store, "info", "alternates"), []byte(filepath.Join(layout.CommonDir, "objects")+"\n"), 0o600); err != nil {
		return err
	}
	*d = radar{git: r.git.WithEnv("GIT_OBJECT_DIRECTORY=" + store), commits: map[string]string{}, results: map[[2]string][]string{}}
	return nil
}
