package forge

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// gh is GitHub's tool.
type gh struct{}

func (gh) program() string { return "gh" }

// pr runs a subcommand of `gh pr`, whose output stays plain whatever the user's shell asks for.
func (g gh) pr(ctx context.Context, tree git.Tree, at site, args ...string) (string, error) {
	args = append(append([]string{"pr"}, args...), "--repo="+at.host+"/"+at.path)
	return tree.WithEnv("GH_FORCE_TTY=", "CLICOLOR_FORCE=0", "GH_PROMPT_DISABLED=1").Exec(ctx, g.program(), args...)
}

// ghCheck is either a check run (name, conclusion) or a commit status (context, state).
type ghCheck struct {
	Name, Conclusion, DetailsURL string
	Context, State, TargetURL    string
}

func (c ghCheck) result() string {
	switch cmp.Or(c.Conclusion, c.State) {
	case "SUCCESS":
		return "passed"
	case "SKIPPED", "NEUTRAL":
		return "skipped"
	case "", "PENDING", "EXPECTED", "STALE":
		return "pending"
	}
	return "failed"
}

func (g gh) newest(ctx context.Context, tree git.Tree, at site, branch string) (*api.PullRequest, error) {
	out, err := g.pr(ctx, tree, at, "list", "--head="+branch, "--state=all", "--json=number,url,state,isDraft,isCrossRepository,statusCheckRollup")
	if err != nil {
		return nil, err
	}
	var listed []struct {
		Number                     int
		URL, State                 string
		IsDraft, IsCrossRepository bool
		StatusCheckRollup          []ghCheck
	}
	if err := json.Unmarshal([]byte(out), &listed); err != nil {
		return nil, err
	}
	var pulls []api.PullRequest
	for _, found := range listed {
		if found.IsCrossRepository { // somebody's fork has a branch of the same name
			continue
		}
		pull := api.PullRequest{Number: found.Number, URL: webLink(found.URL), State: stateOf(found.State, found.IsDraft), Checks: []api.PRCheck{}}
		for _, check := range found.StatusCheckRollup {
			pull.Checks = append(pull.Checks, api.PRCheck{
				Name: text.Visible(cmp.Or(check.Name, check.Context)), Result: check.result(), URL: webLink(cmp.Or(check.DetailsURL, check.TargetURL)),
			})
		}
		pulls = append(pulls, pull)
	}
	return preferOpen(pulls), nil
}

func (g gh) open(ctx context.Context, tree git.Tree, at site, request proposal) (string, error) {
	out, err := g.pr(ctx, tree.WithInput(request.body), at, "create", "--head="+request.branch, "--base="+request.base, "--title="+request.title, "--body-file=-")
	return strings.TrimSpace(out), err
}
