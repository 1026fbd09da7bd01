// Package forge opens pull requests on a remote's host, through the user's own gh or glab.
package forge

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// Forge implements checkout.Forge.
type Forge struct{}

// proposal is a pull request that is to be opened.
type proposal struct{ branch, base, title, body string }

// A tool is the command-line program of one kind of host.
type tool interface {
	program() string
	// newest returns a branch's open pull request, else its last one, else nil.
	newest(ctx context.Context, tree git.Tree, at site, branch string) (*api.PullRequest, error)
	// open returns the new pull request's URL.
	open(ctx context.Context, tree git.Tree, at site, request proposal) (string, error)
}

// toolPatience is how long a host may take over opening a pull request.
const toolPatience = 2 * time.Minute

// Propose pushes a branch and opens its pull request, or finds the page that does.
func (Forge) Propose(ctx context.Context, tree git.Tree, remote, branch, base, message string) (api.Outcome, error) {
	ref := git.Heads + branch
	if err := tree.Do(ctx, "push", "--quiet", "--set-upstream", "--no-follow-tags", "--", remote, ref+":"+ref); err != nil {
		return api.Outcome{}, api.Conflict("%s\n%s", text.Visible(branch+" could not be pushed to "+remote+"."), printed(err))
	}
	pushed := text.Visible(fmt.Sprintf("Pushed %s to %s.", branch, remote))
	title, body, _ := strings.Cut(strings.TrimSpace(message), "\n")
	request := proposal{branch, base, strings.TrimSpace(title), strings.TrimSpace(body)}

	ctx, cancel := context.WithTimeout(ctx, toolPatience)
	defer cancel()
	at := siteOf(ctx, tree, remote)
	if at.kind == nil {
		return api.Outcome{Summary: pushed}, nil
	}
	byHand := api.Outcome{Summary: pushed + " Finish the pull request in your browser.", URL: at.kind.form(at, request), Unfinished: true}
	helper := at.kind.tool
	if helper == nil {
		return byHand, nil
	}
	existing, err := at.newest(ctx, tree, branch)
	if err != nil {
		byHand.Summary += fmt.Sprintf(" (%s could not do it: %s)", helper.program(), text.Line(printed(err), 200))
		return byHand, nil
	}
	if existing != nil && isOpen(existing.State) {
		return api.Outcome{Summary: fmt.Sprintf("%s Its pull request #%d is already open.", pushed, existing.Number), URL: existing.URL}, nil
	}
	link, err := helper.open(ctx, tree, at, request)
	if err != nil {
		return api.Outcome{}, api.Conflict("%s But the pull request could not be opened.\n%s", pushed, printed(err))
	}
	return api.Outcome{Summary: pushed + " Opened a pull request.", URL: webLink(link)}, nil
}

// PullRequest returns a branch's newest pull request, or nil if none can be found.
func (Forge) PullRequest(ctx context.Context, tree git.Tree, remote, branch string) (*api.PullRequest, error) {
	at := siteOf(ctx, tree, remote)
	if at.kind != nil && at.kind.tool == nil {
		return nil, nil
	}
	return at.newest(ctx, tree, branch) // offline, a private host fails here, and what was known stays
}

func isOpen(state string) bool { return state == "open" || state == "draft" }

// stateOf puts either host's state in our words.
func stateOf(state string, draft bool) string {
	switch state = strings.ToLower(state); {
	case state == "merged" || state == "closed":
		return state
	case draft:
		return "draft"
	}
	return "open"
}

// preferOpen picks from pull requests that are listed newest first.
func preferOpen(pulls []api.PullRequest) *api.PullRequest {
	if len(pulls) == 0 {
		return nil
	}
	return &pulls[max(0, slices.IndexFunc(pulls, func(pull api.PullRequest) bool { return isOpen(pull.State) }))]
}

var credentials = regexp.MustCompile(`(https?://)[^/\s]*@|(?i:[?&]\w*(?:token|password)=)[^&\s']*`)

// printed is what a failed program said, less any credentials in its URLs.
func printed(err error) string {
	output := err.Error()
	if ran, ok := errors.AsType[*git.Error](err); ok && ran.Output != "" {
		output = ran.Output
	}
	return credentials.ReplaceAllString(output, "$1")
}

// webLink keeps a link only if it leads to a web page: any service may report a check with any URL.
func webLink(link string) string {
	if strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://") {
		return text.Visible(link)
	}
	return ""
}
