package checkout

import (
	"context"
	"strings"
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
		h.merged, err = r.searchIn(h.tip).contains(ctx, h.head)
	}
	// A pull request is merged on the host long before anyone pulls.
	if err == nil && !h.merged && h.remoteTip != "" && h.remoteTip != h.tip && t.Branch != trunk.name {
		h.merged, err = r.searchIn(h.remoteTip).contains(ctx, h.head)
	}
	return h, err
}
