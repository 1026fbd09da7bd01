package checkout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/settings"
)

const branchPrefix = "worktree-"

var (
	validName = regexp.MustCompile(`^[A-Za-z0-9_](\.?[A-Za-z0-9_-]){0,59}$`)
	accents   = regexp.MustCompile(`\pM`)
	unusable  = regexp.MustCompile(`[^a-z0-9]+`)
)

// slug turns any title into a valid name.
func slug(title string) string {
	const longest = 40
	name := unusable.ReplaceAllString(accents.ReplaceAllString(norm.NFKD.String(strings.ToLower(title)), ""), "-")
	if name = strings.TrimPrefix(name, "-"); len(name) > longest {
		name = name[:longest]
		if lastWord := strings.LastIndexByte(name, '-'); lastWord > 0 {
			name = name[:lastWord]
		}
	}
	return cmp.Or(strings.TrimSuffix(name, "-"), "task")
}

// Create adds a worktree with no task in it, and runs the project's setup there.
func (s *Service) Create(ctx context.Context, project string, request api.NewCheckout) (api.Checkout, error) {
	if !validName.MatchString(request.Name) || strings.HasSuffix(request.Name, ".lock") {
		return api.Checkout{}, api.Invalid("%q cannot name a checkout: use up to 60 letters, digits, dashes, underscores and inner dots, with no dash first", request.Name)
	}
	r, err := s.open(project)
	if err != nil {
		return api.Checkout{}, err
	}
	op, err := r.create(ctx, request.Name, request.Base, false)
	if err != nil {
		return api.Checkout{}, err
	}
	op.done() // the worktree is whole, and stays whatever becomes of the script
	path := op.tree.Path
	err = op.runScript(settings.Setup, "setup", r.variables(path))
	op.end()
	if err != nil {
		return api.Checkout{}, failure(request.Name+" was created, but its setup script failed.", err)
	}
	location, err := s.Locate(ctx, project, path)
	return location.Checkout, err
}

// create adds a worktree, under another name if that is taken and flexible is set.
// The caller ends the operation that it returns.
func (r *repo) create(ctx context.Context, name, base string, flexible bool) (*operation, error) {
	commit, err := r.baseCommit(ctx, cmp.Or(base, r.setting(settings.WorktreeBase)))
	if err != nil {
		return nil, err
	}
	op, err := r.reserve(ctx, name, flexible)
	if err != nil {
		return nil, err
	}
	err = op.add(branchPrefix+filepath.Base(op.tree.Path), commit, true)
	if err == nil && r.setting(settings.Setup) == "" {
		if err = op.copyIncluded(); err != nil {
			err = errors.Join(failure("The files of .worktreeinclude could not be copied, so no worktree was made.", err), op.abandon())
		}
	}
	if err != nil {
		op.end()
		return nil, err
	}
	return op, nil
}

// listed reads the worktrees and refs alone, without waiting for any counts.
func (r *repo) listed(ctx context.Context) (survey, error) {
	now := r.list(ctx)
	if now.problem != "" {
		return now, api.Conflict("%s, so it can have no worktree", now.problem)
	}
	return now, nil
}

func (r *repo) baseCommit(ctx context.Context, base string) (string, error) {
	now, err := r.listed(ctx)
	if err != nil {
		return "", err
	}
	from := now.trees[0]
	switch base {
	case "head":
	case "origin":
		if now.trunk.remoteTip == "" {
			return "", api.Conflict("no remote has the branch %s; start from the local HEAD", now.trunk.name)
		}
		r.fetch(ctx, now.trunk)
		return r.git.Resolve(ctx, git.Remotes+now.trunk.remote+"/"+now.trunk.name)
	default:
		if from, err = now.named(base); err != nil {
			return "", err
		}
	}
	if from.Damaged {
		return "", api.Conflict("%s", damaged)
	}
	if from.Head == "" {
		return "", api.Conflict("%s has no commit yet to start a worktree from; make the first commit", r.project.Name)
	}
	return from.Head, nil
}

// fetch updates what is known of the remote's default branch. Offline, what was known stays.
func (r *repo) fetch(ctx context.Context, trunk trunk) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	refspec := "+" + git.Heads + trunk.name + ":" + git.Remotes + trunk.remote + "/" + trunk.name
	_ = r.git.Do(ctx, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--", trunk.remote, refspec)
}

// reserve begins an operation on a free folder, whose name no checkout or branch has either.
func (r *repo) reserve(ctx context.Context, wanted string, flexible bool) (*operation, error) {
	r.naming.Lock()
	defer r.naming.Unlock()
	now, err := r.listed(ctx)
	if err != nil {
		return nil, err
	}
	dir, err := r.prepareFolder(now)
	if err != nil {
		return nil, err
	}
	for n, name := 2, wanted; ; n, name = n+1, fmt.Sprintf("%s-%d", wanted, n) {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && !now.knows(name) {
			if op, err := r.begin(path, creating); err == nil {
				op.now = now
				return op, nil
			}
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if !flexible {
			return nil, api.Conflict("a checkout, folder or branch already has the name %s; choose another", name)
		}
	}
}

// knows reports whether a name is in use. Case does not count, as on a Mac's disk.
func (s survey) knows(name string) bool {
	for ref := range s.refs {
		if strings.Contains(strings.ToLower(ref)+"/", "/"+branchPrefix+strings.ToLower(name)+"/") {
			return true
		}
	}
	return slices.ContainsFunc(s.trees, func(t tree) bool { return strings.EqualFold(t.name, name) })
}

// prepareFolder makes the folder of worktrees, and keeps it out of the main checkout's status.
func (r *repo) prepareFolder(now survey) (string, error) {
	if err := os.MkdirAll(now.worktreesDir, 0o777); err != nil {
		return "", api.Conflict("the folder for worktrees cannot be made: %v", err)
	}
	dir, err := filepath.EvalSymlinks(now.worktreesDir)
	if err != nil {
		return "", err
	}
	if inside, found := strings.CutPrefix(dir, r.project.Dir+"/"); found {
		err = exclude(filepath.Join(now.layout.CommonDir, "info", "exclude"), "/"+wildcards.ReplaceAllString(inside, `\$0`)+"/")
	}
	return dir, err
}

var wildcards = regexp.MustCompile(`[\\*?\[]`)

func exclude(file, pattern string) error {
	rules, _ := os.ReadFile(file) // a repository need not have one
	if slices.Contains(strings.Split(strings.ReplaceAll(string(rules), "\r", ""), "\n"), pattern) {
		return nil
	}
	if len(rules) > 0 && rules[len(rules)-1] != '\n' {
		pattern = "\n" + pattern
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString(pattern + "\n")
	return errors.Join(err, out.Close())
}

// add makes the reserved worktree at a commit, on a new branch or on one that is there already.
func (op *operation) add(branch, commit string, isNew bool) error {
	path := op.tree.Path
	args, made := []string{"worktree", "add", "--quiet", "--", path, branch}, ""
	if isNew {
		args, made = []string{"worktree", "add", "--quiet", "--no-track", "-b", branch, "--", path, commit}, branch
	}
	op.tree.Branch, op.tree.Head = made, commit
	if err := op.intend(step{Kind: adding, Path: path, Branch: made, From: commit}); err != nil {
		return err
	}
	err := op.git.Do(op.ctx, args...)
	if layout, found := git.LayoutAt(path); err == nil && found {
		err = os.WriteFile(filepath.Join(layout.GitDir, ownMark), nil, 0o666)
	}
	if err != nil {
		return errors.Join(failure("The worktree could not be made.", err), op.abandon())
	}
	return nil
}

// abandon takes back a worktree that was added a moment ago, before anybody could work in it.
func (op *operation) abandon() error {
	if layout, found := git.LayoutAt(op.tree.Path); found && layout.Linked() {
		if err := op.git.Do(op.sure(), "worktree", "remove", "--force", "--", op.tree.Path); err != nil {
			return err
		}
	}
	return op.deleteBranch(op.tree.Branch, op.tree.Head)
}

// deleteBranch deletes a branch only if it is still at the commit.
func (op *operation) deleteBranch(branch, commit string) error {
	if at, err := op.git.Resolve(op.sure(), git.Heads+branch); branch == "" || at != commit || err != nil {
		return err
	}
	return op.git.Do(op.sure(), "branch", "--quiet", "-D", "--", branch)
}
