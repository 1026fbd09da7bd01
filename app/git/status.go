package git

import (
	"context"
	"slices"
	"strings"
)

// Status is what a working tree holds beyond its HEAD. Paths are relative to its top,
// and those of folders end with a slash.
type Status struct {
	// Changed has each file once, whether staged, unstaged or untracked.
	Changed []string
	// RenamedFrom has the old names of staged renames.
	RenamedFrom []string
	Unmerged    []string
	Ignored     []string
}

// Touched returns every path that uncommitted work involves.
func (s Status) Touched() []string { return slices.Concat(s.Changed, s.RenamedFrom) }

// Status reads the working tree without writing anything.
func (t Tree) Status(ctx context.Context) (Status, error) {
	items, err := t.Fields(ctx, "status", "--porcelain=v1", "-z", "--untracked-files=all", "--ignored=matching", "--renames", "--no-branch", "--ignore-submodules=none")
	if err != nil {
		return Status{}, err
	}
	var status Status
	for i := 0; i < len(items); i++ {
		code, path := items[i][:2], items[i][3:]
		if code == "!!" {
			status.Ignored = append(status.Ignored, path)
			continue
		}
		status.Changed = append(status.Changed, path)
		if strings.ContainsAny(code, "RC") {
			i++
			status.RenamedFrom = append(status.RenamedFrom, items[i])
		}
		if strings.Contains(code, "U") || code == "AA" || code == "DD" {
			status.Unmerged = append(status.Unmerged, path)
		}
	}
	slices.Sort(status.Changed)
	status.Changed = slices.Compact(status.Changed) // a file can be both removed from the index and untracked
	return status, nil
}
