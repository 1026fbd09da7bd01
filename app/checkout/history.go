package checkout

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"foredeck/app/git"
)

// history is how a checkout's commits stand to the default branch.
type history struct {
	head, tip, remoteTip string // what it was read for

	base          string // the newest shared commit; "" if there is none
	ahead, behind int
	merged        bool
	paths         []string // what its own commits change
	subject       string   // of the newest of them that is no merge
}

func (h *history) holdsFor(t tree, trunk trunk) bool {
	return h.head == t.tip.ID && h.tip == trunk.tip && h.remoteTip == trunk.remoteTip
}

func (r *repo) readHistory(ctx context.Context, t tree, trunk trunk) (h *history, err error) {
	h = &history{head: t.tip.ID, subject: t.tip.Subject, tip: trunk.tip, remoteTip: trunk.remoteTip}
	if h.head == "" || h.tip == "" {
		return h, nil
	}
	if h.head == h.tip {
		h.base, h.merged = h.head, true
		return h, nil
	}
	if h.ahead, h.behind, err = r.git.Distance(ctx, h.head, h.tip); err != nil {
		return nil, err
	}
	switch {
	case h.ahead == 0:
		h.base, h.merged = h.head, true
		return h, nil
	case h.behind == 0:
		h.base = h.tip
	default:
		if h.base, err = r.git.MergeBase(ctx, h.head, h.tip); err != nil || h.base == "" {
			return h, err
		}
	}
	if h.paths, err = r.git.ChangedPaths(ctx, h.base, h.head); err != nil {
		return nil, err
	}
	if strings.HasPrefix(h.subject, "Merge ") {
		h.subject, _ = r.git.Line(ctx, "rev-list", "-1", "--no-merges", "--no-commit-header", "--format=%s", h.tip+".."+h.head, "--") // it is only a suggestion
	}
	if h.behind > 0 {
		h.merged, err = r.contains(ctx, h.tip, h.head)
	}
	// A pull request is merged on the host long before anyone pulls.
	if err == nil && !h.merged && h.remoteTip != "" && h.remoteTip != h.tip && t.Branch != trunk.name {
		h.merged, err = r.contains(ctx, h.remoteTip, h.head)
	}
	return h, err
}

const (
	// How far a search for a squash or rebase goes: commits read, and commits tried.
	mostMainline   = 5000
	mostCandidates = 100
	clockSkew      = 24 * 60 * 60
	// mostOwn is how many of a branch's newest commits are looked at one by one.
	mostOwn = 30
)

// contains reports whether tip has all the work of head, by any route. A squash or rebase
// leaves no link, but it does leave a commit to which merging head would add nothing.
// That stays true of the commit however the same lines are edited later.
func (r *repo) contains(ctx context.Context, tip, head string) (found bool, err error) {
	base, err := r.git.MergeBase(ctx, head, tip)
	if err != nil || base == "" || base == head || base == tip {
		return base == head, err
	}
	if r.landedByUs(ctx, tip, head) {
		return true, nil
	}
	candidates, err := r.candidates(ctx, base, tip, head)
	if err != nil || len(candidates) == 0 {
		return false, err
	}
	layout, _ := git.LayoutAt(r.project.Dir)
	err = r.git.WithoutMergeDrivers(ctx).WithScratchRepository(layout, func(scratch git.Tree) (err error) {
		for _, commit := range candidates {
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
func (r *repo) candidates(ctx context.Context, base, tip, head string) ([]git.Change, error) {
	paths, err := r.git.ChangedPaths(ctx, base, head)
	if err != nil {
		return nil, err
	}
	mainline, err := r.git.Mainline(ctx, base, tip, mostMainline)
	if err != nil {
		return nil, err
	}
	own, untouched := setOf(paths), setOf(paths)
	var candidates []git.Change
	for _, commit := range mainline {
		for _, path := range commit.Paths {
			delete(untouched, path)
		}
		if len(untouched) == 0 && slices.ContainsFunc(commit.Paths, func(path string) bool { return own[path] }) {
			candidates = append(candidates, commit)
		}
	}
	if len(candidates) > mostCandidates { // then only those made after the work itself
		written, err := r.git.Line(ctx, "rev-list", "-1", "--no-commit-header", "--format=%at", head, "--")
		seconds, _ := strconv.ParseInt(written, 10, 64)
		candidates = slices.DeleteFunc(candidates, func(commit git.Change) bool { return commit.Time < seconds-clockSkew })
		return candidates[:min(len(candidates), mostCandidates)], err
	}
	return candidates, nil
}

// landedPart returns the newest of a branch's commits that tip already has the work of, or "".
// Work often goes on after a squash, and what came before must not be replayed.
func (r *repo) landedPart(ctx context.Context, tip, head string) (string, error) {
	commits, err := r.git.Commits(ctx, "--first-parent", "--max-count="+strconv.Itoa(mostOwn), tip+".."+head)
	if err != nil {
		return "", err
	}
	for _, commit := range commits {
		if landed, err := r.contains(ctx, tip, commit); landed || err != nil {
			return commit, err
		}
	}
	return "", nil
}
