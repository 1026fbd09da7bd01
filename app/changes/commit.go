package changes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/checkout"
	"foredeck/app/git"
	"foredeck/app/text"
)

// commitBlocked says why nothing may be committed in a checkout now, or "".
func (s *Service) commitBlocked(at checkout.Location, status git.Status) string {
	if operation, _ := git.Operation(at.GitDir); operation != "" {
		return "A " + operation + " is in progress; continue or abort it"
	}
	if len(status.Unmerged) > 0 {
		return quoted(status.Unmerged[0]) + " has a conflict; resolve it and `git add` it"
	}
	if at.Activity != "" {
		return "The checkout is busy: " + strings.ToLower(at.Activity)
	}
	for _, id := range at.Tasks {
		if task, err := s.Task(id); err == nil && task.Busy {
			return "The agent of “" + task.Title + "” has not finished its turn"
		}
	}
	return ""
}

// Commit runs the user's `git commit` on an index that holds HEAD and the chosen files. The real index
// learns of those files only once that has succeeded. When ctx ends, a slow hook is stopped.
func (s *Service) Commit(ctx context.Context, project, ref string, request api.NewCommit) (api.Outcome, error) {
	if strings.TrimSpace(request.Message) == "" {
		return api.Outcome{}, api.Invalid("a commit needs a message")
	}
	at, err := s.locate(ctx, project, ref)
	if err != nil {
		return api.Outcome{}, err
	}
	s.finishInterrupted(ctx, at)
	if _, busy := s.committing.LoadOrStore(at.Top, true); busy {
		return api.Outcome{}, refusal("Another commit is under way")
	}
	defer s.committing.Delete(at.Top)
	found, err := s.compare(ctx, at, api.Span{Uncommitted: true}, git.Comparison{})
	if err != nil {
		return api.Outcome{}, err
	}
	if blocked := s.commitBlocked(at, found.status); blocked != "" {
		return api.Outcome{}, refusal(blocked)
	}
	if _, err := os.Stat(filepath.Join(at.GitDir, "index.lock")); err == nil {
		return api.Outcome{}, refusal("Another git command holds index.lock")
	}
	chosen, err := choose(at.Top, found.files, request.Paths)
	if err != nil {
		return api.Outcome{}, err
	}
	others := found.uncommitted
	for _, file := range chosen {
		delete(others, file.Path)
		delete(others, file.OldPath)
	}
	id, err := draftIn(at).commit(ctx, chosen, others, request.Message)
	if err != nil {
		return api.Outcome{}, err
	}
	return api.Outcome{Summary: fmt.Sprintf("Committed %s as %.8s.", text.Count(len(chosen), "file"), id), Commit: id}, nil
}

func refusal(reason string) error { return api.Conflict("Nothing was committed. %s", reason) }

// choose returns the changed files at or under the given paths, each of which must have one.
func choose(top string, files []git.Difference, given []string) (chosen []git.Difference, err error) {
	paths, err := localPaths(top, given)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, api.Invalid("choose the files to commit")
	}
	if slices.Contains(given, "") {
		return nil, api.Invalid("an empty path names no file")
	}
	wanted, used, deleted := setOf(paths), map[string]bool{}, map[string]bool{}
	for _, file := range files {
		deleted[file.Path] = file.Mode == git.ModeAbsent
	}
	for _, file := range files {
		matches := false
		for _, path := range []string{filepath.Clean(file.Path), file.OldPath} {
			for at := path; at != "."; at = filepath.Dir(at) {
				// A deleted file's name does not stand for a folder that has taken its place.
				used[at], matches = true, matches || wanted[at] && (at == path || !deleted[at])
			}
		}
		if used["."] = true; !matches && !wanted["."] {
			continue
		}
		if isNested(file) {
			return nil, refusal(quoted(file.Path) + " is a repository of its own; leave it out, or add it with `git submodule add`")
		}
		chosen = append(chosen, file)
	}
	for _, path := range paths {
		if !used[path] {
			return nil, refusal(quoted(path) + " has no uncommitted change")
		}
	}
	return chosen, nil
}

// draft is a commit in the making. Its folder lies in the checkout's git folder,
// where a later backend finds it if this one is killed while git goes on.
type draft struct {
	checkout.Location
	dir string
}

func draftIn(at checkout.Location) draft {
	return draft{at, filepath.Join(at.GitDir, "foredeck-commit")}
}

func (d draft) index() string { return filepath.Join(d.dir, "index") }

// parentFile names the commit that the draft builds on, or the empty tree.
func (d draft) parentFile() string { return filepath.Join(d.dir, "parent") }

func (d draft) prepare(ctx context.Context, parent string, chosen []git.Difference) (git.Tree, error) {
	if err := errors.Join(os.RemoveAll(d.dir), os.Mkdir(d.dir, 0o700), os.WriteFile(d.parentFile(), []byte(parent), 0o600)); err != nil {
		return git.Tree{}, err
	}
	var present, gone []string
	for _, file := range chosen {
		if file.Mode != git.ModeAbsent {
			present = append(present, file.Path)
		}
		if file.Mode == git.ModeAbsent || file.OldPath != file.Path {
			gone = append(gone, file.OldPath) // it may still be on disk, ignored
		}
	}
	drafted, err := d.Git.WithIndexOf(ctx, d.GitDir, d.index(), parent)
	if err != nil {
		return drafted, err
	}
	if err := drafted.Unstage(ctx, gone); err != nil {
		return drafted, err
	}
	return drafted, drafted.Stage(ctx, present)
}

// commit returns the new commit's id. others are the paths of the uncommitted work that must stay out of it.
func (d draft) commit(ctx context.Context, chosen []git.Difference, others map[string]bool, message string) (string, error) {
	defer os.RemoveAll(d.dir)
	sure := context.WithoutCancel(ctx)
	_, head := d.Git.Head(sure)
	empty, err := d.Git.EmptyTree(ctx)
	if err != nil {
		return "", err
	}
	parent := cmp.Or(head, empty)
	drafted, err := d.prepare(ctx, parent, chosen)
	if err == nil {
		err = d.check(ctx, drafted, parent, head, others)
	}
	if err == nil {
		err = drafted.WithInput(message).Do(ctx, "commit", "--quiet", "--cleanup=whitespace", "--file=-")
	}
	// Git may have been stopped in the post-commit hook, when the commit was already made.
	if err != nil && !d.landed(sure, parent) {
		if ran, ok := errors.AsType[*git.Error](err); ok {
			return "", refusal("Git or a hook refused.\n" + ran.Output)
		}
		return "", err
	}
	_, id := d.Git.Head(sure)
	committed, err := d.Git.ChangedPaths(sure, parent, id)
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(committed, func(path string) bool { return others[path] }); i >= 0 {
		return "", cmp.Or(d.takeBack(sure, id, head), refusal("A hook added "+quoted(committed[i])+", which was not chosen; choose it too, or change the hook"))
	}
	if err := d.Git.AdoptCommit(sure, parent, id, nil); err != nil {
		return "", cmp.Or(d.takeBack(sure, id, head), refusal("The index could not be written.\n"+err.Error()))
	}
	return id, nil
}

// check refuses a draft that would commit more than was chosen.
func (d draft) check(ctx context.Context, drafted git.Tree, parent, head string, others map[string]bool) error {
	staged, err := drafted.StagedPaths(ctx, parent)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(staged, func(path string) bool { return others[path] }); i >= 0 {
		return refusal(quoted(staged[i]) + " must be chosen too, since a chosen file takes its place")
	}
	// Staging can be slow, and a draft of the old HEAD would undo the new one.
	if _, now := d.Git.Head(context.WithoutCancel(ctx)); now != head {
		return refusal("Another commit was made meanwhile; look at the changes again")
	}
	return nil
}

func (d draft) takeBack(ctx context.Context, commit, head string) error {
	if head == "" {
		return d.Git.Do(ctx, "update-ref", "-d", "HEAD", commit)
	}
	return d.Git.Do(ctx, "update-ref", "-m", "foredeck: take back a commit", "HEAD", head, commit)
}

// landed reports whether HEAD is the commit that was drafted.
func (d draft) landed(ctx context.Context, parent string) bool {
	_, head := d.Git.Head(ctx)
	if head == "" || head == parent {
		return false
	}
	before, _ := d.Git.Resolve(ctx, head+"^") // a first commit has none
	return (before == parent || before == "") && d.Git.WithEnv("GIT_INDEX_FILE="+d.index()).Do(ctx, "diff-index", "--cached", "--quiet", head, "--") == nil
}

// finishInterrupted brings the index up to a commit that git made after its backend had gone.
func (s *Service) finishInterrupted(ctx context.Context, at checkout.Location) {
	d := draftIn(at)
	parent, err := os.ReadFile(d.parentFile())
	if err != nil {
		return
	}
	if _, busy := s.committing.LoadOrStore(at.Top, true); busy {
		return
	}
	defer s.committing.Delete(at.Top)
	if !d.landed(ctx, string(parent)) {
		return
	}
	// A staged version may be newer than the commit, and exist nowhere else.
	staged, err := d.Git.StagedPaths(ctx, string(parent))
	if err == nil && d.Git.AdoptCommit(ctx, string(parent), "HEAD", setOf(staged)) == nil {
		_ = os.RemoveAll(d.dir) // if it stays, the next commit clears it
	}
}
