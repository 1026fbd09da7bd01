package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

func TestATasksChangesAreReadAndCommitted(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Model.On("Write notes", testkit.Bash("touch notes.txt && git add notes.txt && git commit -qm notes"))
	task := w.New("--worktree", "Write notes")
	ask := w.Asks(1)[0]
	shell(w, task.Dir, `mkdir src; printf 'one\033]0;title\007\n' >'src/a,b'; echo own >own; git add -N own`)
	w.Refused(1, "has not finished its turn", "commit", task.ID, "src", "-m", "Too early")
	w.Must("allow", ask.ID)
	w.Wait(task, api.Done)

	shell(w, w.Project, "echo theirs >theirs; git add theirs; git commit -qm theirs")
	w.Must("commit", task.ID, "own", "-m", "Own")
	var files []api.ChangedFile
	w.Check(w.JSON(&files, "changes", "-u", "write-notes"))
	expect(t, "uncommitted", len(files) == 1 && files[0].Path == "src/a,b", true)
	expect(t, "diff", strings.TrimSpace(w.Must("diff", task.ID, "src/a,b")), "src/a,b  added\n@@ -0,0 +1 @@\n+one\\x1b]0;title\\a")
	w.Must("commit", "-C", filepath.Join(task.Dir, "src"), ".", "a,b", "-m", "From its folder")
	w.Must("checkout", "update", "write-notes")
	expect(t, "changes", strings.TrimSpace(w.Must("changes", task.ID)), "added  notes.txt\nadded  own        +1\nadded  src/a,b    +1\n+2 on top of main")

	w.Refused(1, "no uncommitted change", "commit", task.ID, "--all", "-m", "Nothing")
	w.Refused(2, "--all", "commit", "-m", "Nothing named")
	w.Refused(1, "neither a task nor a checkout", "changes", "nowhere")
}

func TestACommitGoesOnlyWhereItWasMeantTo(t *testing.T) {
	w := testkit.NewWorld(t)
	task := w.New("--shell")
	name := task.ID[:1] // it also begins the task's id
	w.Must("checkout", "new", name)
	shell(w, checkouts(w)[1].Path, "touch meant")
	shell(w, w.Project, "touch outer; git init -q vendor; echo vendor >>.git/info/exclude")
	w.Refused(1, "a repository of its own", "commit", "-C", filepath.Join(w.Project, "vendor"), "--all", "-m", "Inner")
	w.Refused(2, "empty", "commit", ".", "", "-m", "An unset variable")
	w.Must("commit", name, "--all", "-m", "Meant")
	expect(t, "the main checkout", shell(w, w.Project, "git status --porcelain"), "?? outer")
}

func TestFilesOfAPlainFolder(t *testing.T) {
	w := testkit.NewWorld(t)
	dir := filepath.Join(w.Home, "plain")
	shell(w, w.Home, `mkdir -p plain/docs; printf 'a\033[2J\n' >plain/docs/text; printf '\0' >plain/blob`)
	w.Must("project", "add", dir)
	task := w.New("-C", dir, "--shell")
	expect(t, "listing", strings.TrimSpace(w.Must("files", task.ID)), "docs/\nblob")
	expect(t, "text", strings.TrimSpace(w.Must("files", "-C", dir+"/docs", ".", "text")), `a\x1b[2J`)
	w.Must("files", task.ID, "docs/text", "-o", filepath.Join(w.Home, "saved"))
	expect(t, "saved", shell(w, w.Home, "cat saved"), "a\x1b[2J")
	w.Refused(1, "It is not text", "files", task.ID, "blob")
	w.Refused(1, "outside the checkout", "files", task.ID, "../saved")
	w.Refused(1, "repository", "changes", task.ID)
}

func TestAPullRequestWithoutAHostIsPushed(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Must("project", "add")
	shell(w, w.Project, `git init -q --bare "$HOME/remote"; git remote add origin "$HOME/remote"`)
	w.Must("checkout", "new", "fix")
	shell(w, checkouts(w)[1].Path, "touch fix; git add fix; git commit -qm fix")
	expect(t, "outcome", strings.TrimSpace(w.Must("checkout", "merge", "fix", "--strategy", "pr")), "Pushed worktree-fix to origin.")
	expect(t, "the remote", shell(w, w.Home, "git -C remote log -1 --format=%s worktree-fix"), "fix")
}
