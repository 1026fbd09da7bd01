package checkout

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/settings"
	"foredeck/app/text"
)

// survey is one reading of a repository.
type survey struct {
	problem string
	layout  git.Layout
	print   fingerprint // of git's own files, when the rest was read
	choices [2]string   // the settings that the rest was read with
	refs    map[string]git.Ref
	trunk   trunk
	// rules are the files outside any working tree that decide what is ignored.
	rules        []string
	worktreesDir string
	lastMerge    *landed
	trees        []tree // the main checkout first
}

// trunk is the default branch.
type trunk struct {
	name, reason, remote string
	tip                  string // the local branch's, or else the remote's
	local                bool
	remoteTip            string
}

// tree is one checkout.
type tree struct {
	git.Worktree
	name    string
	tip     git.Ref // its newest commit, which in mid-rebase is not HEAD
	stray   string  // its folder, if that is there but has lost its link to the repository
	main    bool
	origin  string
	created time.Time
	files   *files   // nil until read
	history *history // nil until read
	clashes []api.Clash
	problem string
}

// agentWorktrees is where agents keep worktrees, and the only place in which they adopt ours.
const agentWorktrees = ".claude/worktrees"

// ownMark, in a worktree's git folder, says that Foredeck made it. It goes when the worktree does.
const ownMark = "foredeck"

func (r *repo) choices() [2]string {
	return [2]string{r.setting(settings.DefaultBranch), r.setting(settings.WorktreesDir)}
}

// list reads everything but the checkouts' files and histories.
func (r *repo) list(ctx context.Context) survey {
	now := survey{choices: r.choices()}
	var found bool
	if _, err := os.Stat(r.project.Dir); err != nil {
		return survey{problem: fmt.Sprintf("The folder %q is gone", r.project.Dir)}
	} else if now.layout, found = git.LayoutAt(r.project.Dir); !found {
		return survey{problem: r.project.Name + " is not a git repository"}
	}
	now.print = metadataPrint(now.layout)
	var worktrees []git.Worktree
	var ignoreFile, remotes string
	err := together(
		func() (err error) { worktrees, err = r.git.Worktrees(ctx, now.layout); return err },
		func() (err error) { now.refs, err = r.git.Refs(ctx, git.Heads, git.Remotes, savedRefs); return err },
		func() (err error) { remotes, err = r.git.Run(ctx, "remote"); return err },
		func() (err error) {
			ignoreFile, err = r.git.Line(ctx, "config", "--path", "--default=~/.config/git/ignore", "core.excludesFile")
			return err
		},
	)
	if err == nil {
		now.lastMerge, err = r.lastMerge()
	}
	if err != nil {
		return survey{problem: text.Capital(err.Error())}
	}
	now.rules = []string{ignoreFile, filepath.Join(now.layout.CommonDir, "info", "exclude"), filepath.Join(now.layout.CommonDir, "config")}
	now.worktreesDir = r.worktreesDir(now.choices[1])
	for _, worktree := range worktrees {
		now.trees = append(now.trees, r.newTree(now, worktree))
	}
	slices.SortStableFunc(now.trees, func(a, b tree) int {
		return cmp.Or(compareTrueFirst(a.main, b.main), a.created.Compare(b.created), cmp.Compare(a.Path, b.Path))
	})
	if len(now.trees) == 0 || !now.trees[0].main {
		return survey{problem: fmt.Sprintf("Git does not list %q as a working tree. If it is a bare repository, add one of its worktrees as the project; if it has moved, run `git worktree repair`", r.project.Dir)}
	}
	now.trunk = chooseTrunk(now.refs, strings.Fields(remotes), now.choices[0], now.trees[0].Branch)
	now.trees[0].name = now.trunk.name
	return now
}

func compareTrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (r *repo) worktreesDir(chosen string) string {
	if rest, found := strings.CutPrefix(chosen, "~/"); found {
		return filepath.Join(os.Getenv("HOME"), rest)
	}
	if filepath.IsAbs(chosen) {
		return filepath.Clean(chosen)
	}
	return filepath.Join(r.project.Dir, cmp.Or(chosen, agentWorktrees))
}

func (r *repo) newTree(now survey, worktree git.Worktree) tree {
	t := tree{Worktree: worktree, name: text.Line(filepath.Base(worktree.Path), 100), main: worktree.Path == r.project.Dir}
	if t.tip = now.refs[git.Heads+t.Branch]; t.Operation != "rebase" || t.tip.ID == "" {
		t.tip.ID = t.Head
	}
	if t.main {
		return t
	}
	if t.Missing {
		t.stray = strayFolder(t.Path, filepath.Join(now.worktreesDir, filepath.Base(t.Path)))
	}
	if info, err := os.Stat(filepath.Join(t.GitDir, "commondir")); err == nil {
		t.created = info.ModTime()
	}
	switch _, err := os.Stat(filepath.Join(t.GitDir, ownMark)); {
	case err == nil:
		t.origin = api.MadeByForedeck
	case r.adoptable(t.Path):
		t.origin = api.MadeByAgent
	default:
		t.origin = api.MadeByHand
	}
	return t
}

// strayFolder finds the folder of a worktree that git has lost: in its place, or where it went with a moved project.
func strayFolder(path, moved string) string {
	for _, place := range [][2]string{{path, path}, {moved, filepath.Join(moved, ".git")}} {
		_, linked := git.LayoutAt(place[0])
		if _, err := os.Lstat(place[1]); err == nil && !linked {
			return place[0]
		}
	}
	return ""
}

const damaged = "Git cannot read the branch that is checked out; `git fsck` says what is damaged"

// absence says what has become of a missing worktree.
func (t tree) absence() string {
	if t.stray != "" {
		return fmt.Sprintf("Its folder has lost its link to the repository; run `git worktree repair %q`", t.stray)
	}
	if _, err := os.Lstat(t.Path); err == nil {
		return "Its folder belongs to another repository, such as the one that this was copied from"
	}
	return "Its folder is gone"
}

func (r *repo) adoptable(path string) bool {
	return filepath.Dir(path) == filepath.Join(r.project.Dir, agentWorktrees)
}

// chooseRemote takes origin, or else the first remote that one of the branches tracks, or else any.
func chooseRemote(refs map[string]git.Ref, remotes []string, branches ...string) string {
	preferred := []string{"origin"}
	for _, branch := range branches {
		preferred = append(preferred, refs[git.Heads+branch].Remote)
	}
	for _, remote := range append(preferred, remotes...) {
		if slices.Contains(remotes, remote) {
			return remote
		}
	}
	return ""
}

func chooseTrunk(refs map[string]git.Ref, remotes []string, chosen, current string) trunk {
	t := trunk{remote: chooseRemote(refs, remotes, chosen, "main", "master", "trunk", current)}
	remotePrefix := git.Remotes + t.remote + "/"
	usual := slices.DeleteFunc([]string{"main", "master", "trunk"}, func(name string) bool {
		return refs[git.Heads+name].ID == "" && refs[remotePrefix+name].ID == ""
	})
	// A local branch comes before one that only the remote has.
	slices.SortStableFunc(usual, func(a, b string) int { return compareTrueFirst(refs[git.Heads+a].ID != "", refs[git.Heads+b].ID != "") })
	switch remoteHead := refs[remotePrefix+"HEAD"].Target; {
	case chosen != "":
		t.name, t.reason = chosen, "set in "+settings.DefaultBranch
	case remoteHead != "":
		t.name, t.reason = strings.TrimPrefix(remoteHead, remotePrefix), "the HEAD of "+t.remote
	case len(usual) > 0 && !slices.Contains(usual, current):
		t.name, t.reason = usual[0], "the usual name"
	default:
		t.name, t.reason = cmp.Or(current, "main"), "checked out in the main checkout"
	}
	local := refs[git.Heads+t.name].ID
	t.remoteTip = refs[remotePrefix+t.name].ID
	t.tip, t.local = cmp.Or(local, t.remoteTip), local != ""
	return t
}

// at returns the checkout at a path.
func (s survey) at(path string) (tree, bool) {
	return s.first(func(t tree) bool { return t.Path == path })
}

// holder returns the checkout that has a branch checked out.
func (s survey) holder(branch string) (tree, bool) {
	return s.first(func(t tree) bool { return t.Branch == branch })
}

func (s survey) first(matches func(tree) bool) (tree, bool) {
	if i := slices.IndexFunc(s.trees, matches); i >= 0 {
		return s.trees[i], true
	}
	return tree{}, false
}

// named finds a checkout by its id, path, name or branch.
func (s survey) named(ref string) (tree, error) {
	if s.problem != "" {
		return tree{}, api.Conflict("%s", s.problem)
	}
	path := filepath.Clean(ref)
	if resolved, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(ref) {
		path = resolved
	}
	for _, matches := range []func(tree) bool{
		func(t tree) bool { return ID(t.Path) == ref || t.Path == path },
		func(t tree) bool { return t.name == ref },
		func(t tree) bool { return t.Branch == ref && ref != "" },
	} {
		var paths []string
		for _, t := range s.trees {
			if matches(t) {
				paths = append(paths, t.Path)
			}
		}
		if len(paths) > 1 {
			return tree{}, api.Conflict("%q names %d checkouts; give one's path: %q", ref, len(paths), paths)
		}
		if t, found := s.first(matches); found {
			return t, nil
		}
	}
	return tree{}, api.NotFound("there is no checkout %q; `foredeck checkout ls` lists them", ref)
}
