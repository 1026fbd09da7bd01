package git

import (
	"context"
	"strings"
)

// Heads and Remotes begin the full names of branches. Only full names and ids are ever
// passed to git, so a tag of the same name or a leading dash cannot mislead it.
const (
	Heads   = "refs/heads/"
	Remotes = "refs/remotes/"
)

// BranchOf gives the short name of a local branch's ref.
func BranchOf(ref string) (string, bool) {
	if branch, found := strings.CutPrefix(ref, Heads); found {
		return branch, true
	}
	return "", false
}

// Ref is a name for a commit.
type Ref struct {
	ID      string
	Target  string // of a symbolic ref
	Remote  string // that a branch tracks
	Subject string
}

// Refs returns the refs under some prefixes, by full name.
func (t Tree) Refs(ctx context.Context, prefixes ...string) (map[string]Ref, error) {
	out, err := t.Run(ctx, append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(symref) %(upstream:remotename) %(subject)"}, prefixes...)...)
	refs := map[string]Ref{}
	for line := range strings.Lines(out) {
		if parts := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 5); len(parts) == 5 {
			refs[parts[0]] = Ref{parts[1], parts[2], parts[3], parts[4]}
		}
	}
	return refs, err
}

// Resolve returns the id of a revision, or "" if there is none.
func (t Tree) Resolve(ctx context.Context, revision string) (string, error) {
	id, err := t.Line(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", revision)
	if saidNo(err) {
		return "", nil
	}
	return id, err
}

// MoveRef points a ref at a commit, but only if it still points at from. An empty from means that it must be new.
func (t Tree) MoveRef(ctx context.Context, ref, from, to, reason string) error {
	return t.Do(ctx, "update-ref", "--no-deref", "-m", "foredeck: "+reason, ref, to, from)
}

// Head returns the branch and the commit that are checked out. Either may be "".
func (t Tree) Head(ctx context.Context) (branch, commit string) {
	if _, found := LayoutOf(t.Dir); !found {
		return "", ""
	}
	out, err := t.Line(ctx, "rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
	commit, ref, _ := strings.Cut(out, "\n")
	if err != nil { // there is no commit yet
		commit = ""
		ref, _ = t.Line(ctx, "symbolic-ref", "HEAD")
	}
	branch, _ = BranchOf(ref)
	return branch, commit
}
