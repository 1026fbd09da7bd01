package forge

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// glab is GitLab's tool. Only `glab api` is used, since GitLab's API is steadier than the tool's own output.
type glab struct{}

func (glab) program() string { return "glab" }

// call asks the project's API and decodes the answer. With fields, the request is a POST.
func (g glab) call(ctx context.Context, tree git.Tree, at site, route string, answer any, fields ...string) error {
	args := []string{"api", "projects/" + url.PathEscape(at.path) + "/" + route}
	for _, field := range fields {
		args = append(args, "--raw-field="+field)
	}
	// Its --hostname takes no port, and inside a repository it would pick among the remotes itself.
	out, err := tree.At("/").WithEnv("GITLAB_HOST="+at.host).Exec(ctx, g.program(), args...)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(out), answer)
}

type mergeRequest struct {
	IID           int    `json:"iid"`
	URL           string `json:"web_url"`
	State         string `json:"state"`
	Draft         bool   `json:"draft"`
	SourceProject int    `json:"source_project_id"`
	TargetProject int    `json:"target_project_id"`
	Pipeline      *struct {
		ID int `json:"id"`
	} `json:"head_pipeline"` // absent from lists
}

type job struct {
	Name         string `json:"name"`
	Status       string `json:"status"`
	URL          string `json:"web_url"`
	AllowFailure bool   `json:"allow_failure"`
}

func (j job) result() string {
	switch j.Status {
	case "success":
		return "passed"
	case "skipped":
		return "skipped"
	case "failed", "canceled":
		if j.AllowFailure {
			return "skipped"
		}
		return "failed"
	case "manual":
		if j.AllowFailure {
			return "skipped"
		}
	}
	return "pending"
}

func (g glab) newest(ctx context.Context, tree git.Tree, at site, branch string) (*api.PullRequest, error) {
	var listed []mergeRequest
	if err := g.call(ctx, tree, at, "merge_requests?source_branch="+url.QueryEscape(branch), &listed); err != nil {
		return nil, err
	}
	var pulls []api.PullRequest
	for _, found := range listed {
		if found.SourceProject == found.TargetProject {
			pulls = append(pulls, api.PullRequest{Number: found.IID, URL: webLink(found.URL), State: stateOf(found.State, found.Draft), Checks: []api.PRCheck{}})
		}
	}
	pull := preferOpen(pulls)
	if pull == nil || !isOpen(pull.State) {
		return pull, nil
	}
	var whole mergeRequest
	if err := g.call(ctx, tree, at, fmt.Sprintf("merge_requests/%d", pull.Number), &whole); err != nil || whole.Pipeline == nil {
		return pull, err
	}
	var jobs []job
	err := g.call(ctx, tree, at, fmt.Sprintf("pipelines/%d/jobs?per_page=100", whole.Pipeline.ID), &jobs)
	for _, job := range jobs {
		pull.Checks = append(pull.Checks, api.PRCheck{Name: text.Visible(job.Name), Result: job.result(), URL: webLink(job.URL)})
	}
	return pull, err
}

func (g glab) open(ctx context.Context, tree git.Tree, at site, request proposal) (string, error) {
	var opened mergeRequest
	err := g.call(ctx, tree, at, "merge_requests", &opened,
		"source_branch="+request.branch, "target_branch="+request.base, "title="+request.title, "description="+request.body)
	return opened.URL, err
}
