package api

import "time"

// Repository is a project's git repository, as git reports it.
type Repository struct {
	Project       string      `json:"project" doc:"The project's id."`
	Problem       string      `json:"problem,omitempty" doc:"Why it has no checkouts, such as not being a repository."`
	DefaultBranch string      `json:"default_branch"`
	DefaultReason string      `json:"default_reason" doc:"Why that is the default branch. The setting git.default_branch overrides it."`
	Remote        string      `json:"remote,omitempty"`
	WorktreesDir  string      `json:"worktrees_dir" doc:"Where new worktrees go."`
	CreateBlocked string      `json:"create_blocked,omitempty" doc:"Why no worktree can be made."`
	Checkouts     []Checkout  `json:"checkouts" doc:"The main checkout first."`
	Discarded     []Discarded `json:"discarded" doc:"Newest first."`
	Queue         []QueueItem `json:"queue" doc:"The running merge queue, or what the last one did."`
	LastMerge     *LastMerge  `json:"last_merge,omitempty"`
}

// The origins of a worktree.
const (
	MadeByForedeck = "foredeck"
	MadeByAgent    = "agent"
	MadeByHand     = "hand"
)

// Checkout is the main working tree or a worktree.
type Checkout struct {
	ID            string    `json:"id"`
	Name          string    `json:"name" doc:"The folder's name. The main checkout is named by the default branch."`
	Path          string    `json:"path"`
	Branch        string    `json:"branch" doc:"Empty when detached."`
	Main          bool      `json:"main"`
	DefaultBranch string    `json:"default_branch"`
	Origin        string    `json:"origin,omitempty" enum:"foredeck,agent,hand"`
	CreatedAt     time.Time `json:"created_at,omitzero"`
	Tasks         []string  `json:"tasks" doc:"The ids of the open tasks in it."`
	Activity      string    `json:"activity,omitempty" doc:"What Foredeck is doing to it now, such as Merging."`
	Problem       string    `json:"problem,omitempty" doc:"Why it cannot be read, such as a deleted folder."`

	Counted       bool       `json:"counted" doc:"False on the watch stream until the fields from here on are known."`
	Revision      string     `json:"revision" doc:"Changes whenever a file, the index or a commit does."`
	Ahead         int        `json:"ahead"`
	Behind        int        `json:"behind"`
	Changes       int        `json:"changes" doc:"Files with uncommitted changes, untracked ones included."`
	Merged        bool       `json:"merged" doc:"All its commits are in the default branch, however they got there."`
	Summary       string     `json:"summary" doc:"The counts in words, such as 3 commits, ready to merge."`
	Tidy          bool       `json:"tidy" doc:"It has no task, and is merged or older than 14 days."`
	ConflictsWith []Clash    `json:"conflicts_with" doc:"Predicted, uncommitted work included."`
	Stopped       *Stopped   `json:"stopped,omitempty"`
	UpdateBlocked string     `json:"update_blocked,omitempty" doc:"Why it cannot be updated now."`
	RemoveBlocked string     `json:"remove_blocked,omitempty" doc:"Why it cannot be removed now."`
	Merge         *MergePlan `json:"merge,omitempty" doc:"Absent for the main checkout."`

	PullRequest *PullRequest `json:"pull_request,omitempty"`
}

// Clash is a predicted conflict with the default branch or another checkout.
type Clash struct {
	Name  string   `json:"name"`
	Files []string `json:"files"`
}

// Stopped is a rebase or merge that waits for its conflicts to be resolved.
type Stopped struct {
	Operation string   `json:"operation" enum:"rebase,merge,cherry-pick,revert,am"`
	Files     []string `json:"files" doc:"Those still unresolved."`
}

// Strategy is a way to land a branch.
type Strategy string

const (
	FastForward Strategy = "ff"
	Squash      Strategy = "squash"
	MergeCommit Strategy = "merge"
	OpenPR      Strategy = "pr"
)

// MergePlan says what a merge would do now.
type MergePlan struct {
	Checks     []MergeCheck     `json:"checks"`
	Strategies []StrategyChoice `json:"strategies"`
	Message    string           `json:"message" doc:"The commit message or pull request title, unless another is given."`
}

// MergeCheck is one condition of merging.
type MergeCheck struct {
	Label   string `json:"label"`
	Problem string `json:"problem,omitempty" doc:"Absent when it holds."`
}

// StrategyChoice is a strategy as it applies to one checkout.
type StrategyChoice struct {
	Strategy Strategy `json:"strategy" enum:"ff,squash,merge,pr"`
	Label    string   `json:"label"`
	Effect   string   `json:"effect"`
	Blocked  string   `json:"blocked,omitempty" doc:"Why it cannot be used now, failed checks included."`
}

// NewCheckout asks for a worktree.
type NewCheckout struct {
	Name string `json:"name" doc:"Letters, digits, dots, dashes and underscores. Its branch is worktree-NAME."`
	Base string `json:"base,omitempty" doc:"head (the main checkout's), origin (the remote's default branch) or a checkout. Default: the setting worktree.base."`
}

// Merge asks for a checkout to be landed.
type Merge struct {
	Strategy Strategy `json:"strategy" enum:"ff,squash,merge,pr"`
	Message  string   `json:"message,omitempty" maxLength:"60000" doc:"For a pull request, the first line is the title and the rest the body."`
	Remove   bool     `json:"remove,omitempty" doc:"Remove the worktree afterwards."`
}

// Outcome says what an operation on a repository did. When one is refused, the first line
// of the Problem says what happened, and further lines are what git or a hook printed.
type Outcome struct {
	Summary string `json:"summary"`
	Commit  string `json:"commit,omitempty"`
	URL     string `json:"url,omitempty" doc:"A pull request, or the page that makes one."`
	// Unfinished is set when URL is a page that the person still has to submit.
	Unfinished bool `json:"unfinished,omitempty" doc:"The URL is a form that a person must still submit, so open it."`
}

// Removal says what removing a worktree would take away.
type Removal struct {
	Blocked      string   `json:"blocked,omitempty" doc:"Why it cannot be removed, leaving aside its tasks."`
	NeedsDiscard bool     `json:"needs_discard"`
	Commits      int      `json:"commits" doc:"Unmerged ones."`
	Changes      int      `json:"changes"`
	Summary      string   `json:"summary"`
	Ignored      []string `json:"ignored" doc:"Ignored files and folders, which go for good."`
	Branch       string   `json:"branch,omitempty" doc:"The branch, if it is deleted too."`
}

// Discarded is work that was saved before it was removed.
type Discarded struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Branch  string    `json:"branch"`
	Summary string    `json:"summary"`
	At      time.Time `json:"at"`
	Until   time.Time `json:"until"`
}

// LastMerge is the newest merge that Foredeck made in a repository.
type LastMerge struct {
	Name        string    `json:"name"`
	Commit      string    `json:"commit"`
	At          time.Time `json:"at"`
	UndoBlocked string    `json:"undo_blocked,omitempty"`
}

// NewQueue asks for checkouts to be updated, checked and merged in turn.
type NewQueue struct {
	Checkouts []string `json:"checkouts" minItems:"1" maxItems:"200"`
	Strategy  Strategy `json:"strategy" enum:"ff,squash,merge"`
}

// QueueItem is one checkout's way through the merge queue.
type QueueItem struct {
	Checkout string   `json:"checkout" doc:"Its id."`
	Name     string   `json:"name"`
	Strategy Strategy `json:"strategy" enum:"ff,squash,merge"`
	Status   string   `json:"status" enum:"waiting,running,merged,set_aside"`
	Detail   string   `json:"detail,omitempty" doc:"The result, or why it was set aside."`
	Output   string   `json:"output,omitempty" doc:"The end of what git or the check command printed."`
}

// The statuses of a queue item.
const (
	QueueWaiting  = "waiting"
	QueueRunning  = "running"
	QueueMerged   = "merged"
	QueueSetAside = "set_aside"
)

// PullRequest is a branch's pull or merge request on its host.
type PullRequest struct {
	Number int       `json:"number"`
	URL    string    `json:"url"`
	State  string    `json:"state" enum:"open,draft,merged,closed"`
	Checks []PRCheck `json:"checks"`
}

// PRCheck is one of a pull request's checks.
type PRCheck struct {
	Name   string `json:"name"`
	Result string `json:"result" enum:"passed,failed,pending,skipped"`
	URL    string `json:"url,omitempty"`
}
