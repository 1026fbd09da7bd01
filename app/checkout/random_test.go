package checkout

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"foredeck/app/api"
)

// Every edit adds a line that no other has, and none removes one. So after any operation,
// each line must be in a file, in an index, or in a commit that some ref reaches.
func TestNoContentEverBecomesUnreachable(t *testing.T) {
	const everything = `git log --all --format= -p -m; git worktree list --porcelain | sed -n 's/^worktree //p' | while read -r dir; do
		cat "$dir"/[a-e] 2>/dev/null || true; git -C "$dir" diff --cached; done`
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, random := newRig(t), rand.New(rand.NewPCG(seed, 5))
			pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
			var written, story []string
			for n := range 45 {
				rows := r.repository().Checkouts
				row, name := rows[random.IntN(len(rows))], pick("x", "y", "z")
				action := pick("edit", "edit", "edit", "commit", "commit", "commit", "new", "update", "merge", "merge", "way out", "remove", "restore", "undo")
				if len(rows) < 3 {
					action = pick(action, "new")
				}
				story = append(story, action+" "+row.Name)
				mainBefore := r.work(r.main)
				switch action {
				case "edit", "commit":
					line, file := fmt.Sprintf("line-%d-end", n), pick("a", "b", "c", "d", "e")
					written = append(written, line)
					script := "echo " + line + " >>" + file + ";" + pick("", "git add "+file+";")
					if action == "commit" && row.Stopped == nil {
						script += "git add .; git commit -qm " + line
					}
					r.sh(row.Path, script)
					continue
				case "new":
					_, _ = r.Create(r.ctx, r.project, api.NewCheckout{Name: name, Base: pick("head", row.ID)})
				case "update":
					_, _ = r.Update(r.ctx, r.project, row.ID)
				case "merge":
					_, _ = r.Merge(r.ctx, r.project, row.ID, api.Merge{Strategy: api.Strategy(pick("ff", "squash", "merge")), Remove: random.IntN(2) == 0})
				case "way out":
					if row.Stopped != nil && random.IntN(2) == 0 {
						r.sh(row.Path, `for f in [a-e]; do grep -v '^[<=>]' $f >.new; mv .new $f; done`)
						_, _ = r.Continue(r.ctx, r.project, row.ID)
					} else {
						_, _ = r.Abort(r.ctx, r.project, row.ID)
					}
				case "remove":
					_, _ = r.Remove(r.ctx, r.project, row.ID, random.IntN(3) > 0)
				case "restore":
					_, _ = r.Restore(r.ctx, r.project, name)
				case "undo":
					_, _ = r.UndoMerge(r.ctx, r.project)
				}
				reachable := r.sh(r.main, everything)
				for _, line := range written {
					if !strings.Contains(reachable, line) {
						t.Fatalf("%s was lost after: %s", line, strings.Join(story, ", "))
					}
				}
				if r.work(r.main) != mainBefore {
					t.Fatalf("the user's work changed after: %s", strings.Join(story, ", "))
				}
			}
		})
	}
}
