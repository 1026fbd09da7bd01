package checkout

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// conditions decides what may be done to a checkout. Each method gives the reason against,
// or "". The rows show these reasons, and the operations refuse with the same ones.
type conditions struct {
	survey
	tree     tree
	tasks    []api.Task // those in it
	starting bool
}

// conditionsOf takes the tasks as they are at this moment.
func (r *repo) conditionsOf(now survey, t tree) conditions {
	r.state.Lock()
	defer r.state.Unlock()
	return r.conditionsAmong(now, t, r.Tasks())
}

func (r *repo) conditionsAmong(now survey, t tree, tasks []api.Task) conditions {
	c := conditions{survey: now, tree: t, starting: r.claims[t.Path] > 0}
	for _, task := range tasks {
		if task.Dir == t.Path {
			c.tasks = append(c.tasks, task)
		}
	}
	return c
}

func (c conditions) readable() string {
	if c.tree.problem == "" && (c.tree.files == nil || c.tree.history == nil) {
		return "It has not been read yet"
	}
	return c.tree.problem
}

// branch says why the checkout has no branch that could meet the default one.
func (c conditions) branch() string {
	switch t := c.tree; {
	case c.readable() != "":
		return c.readable()
	case t.Branch == c.trunk.name:
		return "It is on the default branch itself"
	case t.Branch == "":
		return "It is on no branch; make one with `git switch -c NAME`"
	case c.trunk.tip == "":
		return fmt.Sprintf("There is no branch %q; name the default branch in the setting git.default_branch", c.trunk.name)
	case t.history.base == "":
		return "It shares no history with " + c.trunk.name + "; a shallow clone needs `git fetch --unshallow`"
	}
	return ""
}

func (c conditions) clean() string {
	switch t := c.tree; {
	case t.Operation != "":
		return "A " + t.Operation + " is in progress; continue or abort it"
	case t.files != nil && len(t.files.Changed) > 0:
		return text.Count(len(t.files.Changed), "uncommitted change") + " in " + few(t.files.Changed) + submoduleAdvice(t, t.files.Changed)
	}
	return ""
}

// submoduleAdvice explains a change that nobody made: git leaves a submodule's files behind when a branch moves.
func submoduleAdvice(t tree, changed []string) string {
	if slices.ContainsFunc(changed, func(path string) bool { return !t.isSubmodule(path) }) {
		return ""
	}
	return "; if a submodule has only fallen behind, run `git submodule update`"
}

// isSubmodule reports whether a changed path is a submodule with its files. An untracked repository ends with a slash.
func (t tree) isSubmodule(path string) bool {
	_, found := git.LayoutAt(filepath.Join(t.Path, path))
	return found && !strings.HasSuffix(path, "/")
}

func (c conditions) quiet() string {
	for _, task := range c.tasks {
		if task.Busy {
			return "The agent of “" + task.Title + "” has not finished its turn"
		}
	}
	if c.starting {
		return "A task is starting in it"
	}
	return c.outsider()
}

// createBlocked says why there is nothing to start a worktree from.
func (s survey) createBlocked() string {
	if _, found := s.first(func(t tree) bool { return t.Head != "" }); !found && s.trunk.remoteTip == "" {
		return cmp.Or(s.problem, "The repository has no commit yet to start a worktree from")
	}
	return ""
}

// receptive says why the default branch cannot take a change to these paths.
func (s survey) receptive(paths []string) string {
	holder, held := s.holder(s.trunk.name)
	switch {
	case !held:
	case holder.problem != "":
		return "The checkout of " + s.trunk.name + " cannot be read: " + holder.problem
	case holder.Operation != "":
		return "A " + holder.Operation + " is in progress on " + s.trunk.name
	case holder.files != nil && len(holder.files.Changed) > 0:
		if overlap := footprintOf(holder.files.Touched()).among(paths); len(overlap) > 0 {
			return fmt.Sprintf("Uncommitted changes in %s overlap: %s", s.trunk.name, few(overlap)) + submoduleAdvice(holder, overlap)
		}
	}
	return ""
}

func (c conditions) update() string { return cmp.Or(c.branch(), c.clean(), c.quiet()) }

func (c conditions) occupied() string {
	if len(c.tasks) > 0 {
		return "The task “" + c.tasks[0].Title + "” is still running in it"
	}
	return c.quiet()
}

// removal leaves the checkout's tasks aside, since ending a task asks too.
func (c conditions) removal() string {
	t := c.tree
	inner, nested := c.first(func(other tree) bool { return !other.Missing && strings.HasPrefix(other.Path, t.Path+"/") })
	switch {
	case t.main || !t.Linked:
		return "The main checkout is never removed"
	case t.files == nil || t.history == nil || t.stray != "" || t.Damaged:
		return c.readable()
	case t.Head == "":
		return "It has no commit yet, so its work cannot be saved"
	case nested:
		return "The worktree " + inner.name + " lies inside it"
	case t.Locked && !lockedByProcess.MatchString(t.LockReason):
		return strings.TrimSuffix("It is locked: "+text.Line(t.LockReason, 100), ": ") + "; run `git worktree unlock`"
	case c.outsider() != "":
		return c.outsider()
	}
	if i := slices.IndexFunc(t.files.Changed, func(path string) bool { return strings.HasSuffix(path, "/") }); i >= 0 {
		return "It holds the repository " + few(t.files.Changed[i:i+1]) + ", which cannot be saved; move that first"
	}
	return ""
}

// An agent locks its worktree in the name of its process, and leaves the lock if it is killed.
var lockedByProcess = regexp.MustCompile(`\(pid (\d+)`)

// outsider names a live process that holds the lock and runs in none of the checkout's tasks.
// Nothing tells when its turns end, so it counts as working.
func (c conditions) outsider() string {
	match := lockedByProcess.FindStringSubmatch(c.tree.LockReason)
	if match == nil {
		return ""
	}
	pid, _ := strconv.Atoi(match[1])
	session, err := unix.Getsid(pid) // a task's process leads the session of its terminal
	if pid <= 0 || err != nil || slices.ContainsFunc(c.tasks, func(task api.Task) bool { return task.PID != 0 && task.PID == session }) {
		return ""
	}
	return fmt.Sprintf("Process %d is using it; end that, or run `git worktree unlock`", pid)
}

func (c conditions) mergePlan(pull *api.PullRequest) *api.MergePlan {
	h, trunk := cmp.Or(c.tree.history, &history{}), c.trunk.name
	overlap := c.receptive(h.paths)
	plan := &api.MergePlan{Message: c.message(h.subject), Checks: []api.MergeCheck{
		{Label: "The worktree is clean", Problem: c.clean()},
		{Label: "No agent is working in it", Problem: c.quiet()},
		{Label: "No overlap with uncommitted changes in " + trunk, Problem: overlap},
	}}
	blocked := c.update()
	if blocked == "" && h.merged {
		blocked = "It has nothing that " + trunk + " lacks"
	}
	var moved, first, noRemote, empty string
	if len(h.paths) == 0 {
		empty = "Together its commits change nothing"
	}
	if h.behind > 0 {
		moved = fmt.Sprintf("%s has moved by %s; update first", trunk, text.Count(h.behind, "commit"))
		first = fmt.Sprintf(" The branch is updated first, since %s has moved.", trunk)
	}
	if c.trunk.remote == "" {
		noRemote = "The repository has no remote"
	}
	commits, propose := text.Count(h.ahead, "commit"), "Pushes the branch and opens a pull request."
	if pull != nil && (pull.State == "open" || pull.State == "draft") {
		propose = fmt.Sprintf("Pushes the branch, which updates #%d.", pull.Number)
	}
	plan.Strategies = []api.StrategyChoice{
		{Strategy: api.FastForward, Label: "Fast-forward", Effect: trunk + " moves to the branch's tip, with no new commit.", Blocked: cmp.Or(blocked, overlap, moved)},
		{Strategy: api.Squash, Label: "Squash", Effect: "Turns " + commits + " into one on " + trunk + "." + first, Blocked: cmp.Or(blocked, overlap, empty)},
		{Strategy: api.MergeCommit, Label: "Merge commit", Effect: "Keeps " + commits + " and adds a merge commit." + first, Blocked: cmp.Or(blocked, overlap)},
		{Strategy: api.OpenPR, Label: "Pull request", Effect: propose, Blocked: cmp.Or(noRemote, blocked)},
	}
	return plan
}

func choice(plan *api.MergePlan, strategy api.Strategy) api.StrategyChoice {
	return plan.Strategies[slices.IndexFunc(plan.Strategies, func(c api.StrategyChoice) bool { return c.Strategy == strategy })]
}

// message is the title of the checkout's first agent task, or else its newest commit's subject.
func (c conditions) message(subject string) string {
	for _, task := range c.tasks {
		// A title that was cut from a long prompt makes a poor subject.
		if task.Agent != api.Shell && !strings.HasSuffix(task.Title, "…") {
			return task.Title
		}
	}
	return cmp.Or(text.Line(subject, 200), c.tree.name)
}
