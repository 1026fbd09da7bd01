package checkout

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"foredeck/app/git"
)

const (
	// How far a search for a squash or rebase goes: commits read, and commits tried.
	mostMainline   = 5000
	mostCandidates = 100
	clockSkew      = 24 * 60 * 60
	// mostOwn is how many of a branch's newest commits are looked at one by one.
	mostOwn = 30
	// mostTries is how many commits are tried for all of those together.
	mostTries = 3 * mostCandidates
	// fewCandidates take no longer to try than to sift.
	fewCandidates = 4
)

// A search looks for work in the history of tip.
type search struct {
	*repo
	tip       string
	mainlines map[string][]git.Change // by base
	tries     int
}

func (r *repo) searchIn(tip string) *search {
	return &search{repo: r, tip: tip, mainlines: map[string][]git.Change{}}
}

// contains reports whether tip has all the work of head, by any route. A squash or rebase
// leaves no link, but it does leave a commit to which merging head would add nothing.
// That stays true of the commit however the same lines are edited later.
func (s *search) contains(ctx context.Context, head string) (found bool, err error) {
	base, err := s.git.MergeBase(ctx, head, s.tip)
	if err != nil || base == "" || base == head || base == s.tip {
		return base == head, err
	}
	if s.landedByUs(ctx, s.tip, head) {
		return true, nil
	}
	candidates, err := s.candidates(ctx, base, head)
	if err != nil || len(candidates) == 0 {
		return false, err
	}
	layout, _ := git.LayoutAt(s.project.Dir)
	err = s.git.WithoutMergeDrivers(ctx).WithScratchRepository(layout, func(scratch git.Tree) (err error) {
		for _, commit := range candidates {
			s.tries++
			if found, err = holdsAll(ctx, scratch, commit, base, head); found || err != nil {
				break
			}
		}
		return err
	})
	return found, err
}

// holdsAll reports whether a commit has all that head has done since base.
func holdsAll(ctx context.Context, scratch git.Tree, commit git.Change, base, head string) (bool, error) {
	tree, conflicts, err := scratch.MergeTree(ctx, commit.ID, head)
	if err != nil || len(conflicts) > 0 || tree != commit.Tree {
		return false, err
	}
	// Taking back part of what was squashed adds nothing either, seen from base. It shows from just before.
	paths, err := scratch.ChangedPaths(ctx, commit.ID, head)
	if err != nil {
		return false, err
	}
	own, err := scratch.Mainline(ctx, base, head, mostMainline)
	if err != nil {
		return false, err
	}
	differing := setOf(paths)
	own = slices.DeleteFunc(own, func(c git.Change) bool {
		return !slices.ContainsFunc(c.Paths, func(path string) bool { return differing[path] })
	})
	for _, later := range own[max(0, len(own)-mostOwn):] {
		rooted, err := scratch.PrivateCommit(ctx, commit.Tree, "probe", later.ID+"^")
		if err != nil {
			return false, err
		}
		if tree, conflicts, err := scratch.MergeTree(ctx, rooted, head); err != nil || len(conflicts) == 0 && tree != commit.Tree {
			return false, err
		}
	}
	return true, nil
}

// candidates returns the commits after base by which all of head's files had been touched.
func (s *search) candidates(ctx context.Context, base, head string) ([]git.Change, error) {
	paths, err := s.git.ChangedPaths(ctx, base, head)
	if err != nil {
		return nil, err
	}
	if s.mainlines[base] == nil {
		if s.mainlines[base], err = s.git.Mainline(ctx, base, s.tip, mostMainline); err != nil {
			return nil, err
		}
	}
	own, untouched := setOf(paths), setOf(paths)
	var candidates []git.Change
	for _, commit := range s.mainlines[base] {
		for _, path := range commit.Paths {
			delete(untouched, path)
		}
		if len(untouched) == 0 && slices.ContainsFunc(commit.Paths, func(path string) bool { return own[path] }) {
			candidates = append(candidates, commit)
		}
	}
	if len(candidates) > mostCandidates { // then only those made after the work itself
		written, err := s.git.Line(ctx, "rev-list", "-1", "--no-commit-header", "--format=%at", head, "--")
		if err != nil {
			return nil, err
		}
		seconds, _ := strconv.ParseInt(written, 10, 64)
		candidates = slices.DeleteFunc(candidates, func(commit git.Change) bool { return commit.Time < seconds-clockSkew })
	}
	if len(candidates) > fewCandidates {
		if path, line := s.witness(ctx, base, head, paths); line != "" {
			candidates, err = s.git.WithoutLacking(ctx, candidates, path, line)
		}
	}
	return candidates[:min(len(candidates), mostCandidates)], err
}

// witness picks a line that head has added, which any commit with all its work must have too.
// A long one from its newest commit rules out the most. Without one the search is only slower.
func (s *search) witness(ctx context.Context, base, head string, paths []string) (path, line string) {
	const mostFiles, longest = 5, 500
	newest, _ := s.git.ChangedPaths(ctx, head+"^", head)
	paths = slices.Concat(newest, paths)
	for _, path := range paths[:min(len(paths), mostFiles)] {
		lines, _ := s.git.NewLines(ctx, base, head, path)
		lines = slices.DeleteFunc(lines, func(line string) bool {
			return line == "" || len(line) > longest || !utf8.ValidString(line) || strings.Contains(line, "\x00")
		})
		if len(lines) > 0 {
			latest, _ := s.git.NewLines(ctx, head+"^", head, path)
			recent := setOf(latest)
			return path, slices.MinFunc(lines, func(a, b string) int { return cmp.Or(compareTrueFirst(recent[a], recent[b]), len(b)-len(a)) })
		}
	}
	return "", ""
}

// landedPart returns the newest of a branch's commits that tip already has the work of, or "".
// Work often goes on after a squash, and what came before must not be replayed.
func (r *repo) landedPart(ctx context.Context, tip, head string) (string, error) {
	commits, err := r.git.Commits(ctx, "--first-parent", "--max-count="+strconv.Itoa(mostOwn), tip+".."+head)
	if err != nil {
		return "", err
	}
	s := r.searchIn(tip)
	for _, commit := range commits {
		// Past the limit, Foredeck's own squashes are still known. For others, git does as it would by hand.
		if s.tries >= mostTries {
			if r.landedByUs(ctx, tip, commit) {
				return commit, nil
			}
		} else if landed, err := s.contains(ctx, commit); landed || err != nil {
			return commit, err
		}
	}
	return "", nil
}
