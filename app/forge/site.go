package forge

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/text"
)

// site is a repository on the web. It never holds credentials.
type site struct {
	scheme, host, path string
	kind               *kind // nil if the host is not known
	toolMayAsk         bool
}

// kind is a family of hosts.
type kind struct {
	public []string // the hosts that everyone shares
	names  []string // words by which a private host is recognised
	tool   tool
	// form is the page on which a person opens a pull request.
	form func(site, proposal) string
}

var kinds = []*kind{
	{[]string{"github.com"}, []string{"github"}, gh{}, func(at site, p proposal) string {
		return at.page("compare/"+p.base+"..."+p.branch, url.Values{"expand": {"1"}, "title": {p.title}, "body": {p.body}})
	}},
	{[]string{"gitlab.com"}, []string{"gitlab"}, glab{}, func(at site, p proposal) string {
		return at.page("-/merge_requests/new", url.Values{
			"merge_request[source_branch]": {p.branch}, "merge_request[target_branch]": {p.base},
			"merge_request[title]": {p.title}, "merge_request[description]": {p.body},
		})
	}},
	{[]string{"bitbucket.org"}, nil, nil, func(at site, p proposal) string {
		return at.page("pull-requests/new", url.Values{"source": {p.branch}, "dest": {p.base}})
	}},
	{[]string{"codeberg.org", "gitea.com"}, []string{"gitea", "forgejo"}, nil, func(at site, p proposal) string {
		return at.page("compare/"+p.base+"..."+p.branch, url.Values{"title": {p.title}, "body": {p.body}})
	}},
}

// page links to a page of the repository. Hosts refuse a long URL, so long text is cut.
func (s site) page(path string, query url.Values) string {
	const longest = 6000
	for limit := longest; len(query.Encode()) > longest; limit /= 2 {
		for _, values := range query {
			values[0] = text.Cut(values[0], limit)
		}
	}
	return (&url.URL{Scheme: s.scheme, Host: s.host, Path: "/" + s.path + "/" + path, RawQuery: query.Encode()}).String()
}

// siteOf finds where a remote is pushed to or, if that is a folder, where it is fetched from.
func siteOf(ctx context.Context, tree git.Tree, remote string) site {
	for _, direction := range []string{"--push", "--no-push"} {
		address, _ := tree.Line(ctx, "remote", "get-url", direction, "--", remote) // no address is no site
		if at, overSSH, ok := parseRemote(address); ok {
			if overSSH {
				at.host = behindAlias(ctx, tree, at.host)
			}
			at.kind, at.toolMayAsk = kindOf(ctx, tree, at.host)
			return at
		}
	}
	return site{}
}

var scpStyle = regexp.MustCompile(`^(?:[^/]*@)?([^/:@]+):(.*)$`)

func parseRemote(address string) (at site, overSSH, ok bool) {
	if parts := scpStyle.FindStringSubmatch(address); parts != nil && !strings.Contains(address, "://") {
		address = "ssh://" + parts[1] + "/" + parts[2]
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return site{}, false, false
	}
	at = site{scheme: "https", host: parsed.Hostname(), path: strings.TrimSuffix(strings.Trim(parsed.Path, "/"), ".git")}
	switch parsed.Scheme {
	case "https", "http":
		at.scheme, at.host = parsed.Scheme, parsed.Host // only here is the port the web's
	case "ssh", "git+ssh":
		overSSH = true
	case "git":
	default:
		return site{}, false, false
	}
	at.host = strings.ToLower(at.host)
	return at, overSSH, at.host != "" && strings.Contains(at.path, "/")
}

var sshHostName = regexp.MustCompile(`(?m)^hostname (?:ssh\.|altssh\.)?(\S+)$`)

// behindAlias follows the user's ssh settings, as in `Host github-work`, to the host of the web pages.
func behindAlias(ctx context.Context, tree git.Tree, host string) string {
	settings, _ := tree.Exec(ctx, "ssh", "-G", "--", host) // prints them, and connects to nothing
	name := sshHostName.FindStringSubmatch(settings)
	// A private host's full name serves its pages, whatever address ssh takes to it.
	if name != nil && (!strings.Contains(host, ".") || publicKind(name[1]) != nil) {
		return name[1]
	}
	return host
}

func publicKind(host string) *kind {
	for _, kind := range kinds {
		if slices.Contains(kind.public, host) {
			return kind
		}
	}
	return nil
}

// kindOf knows a host by the tool that is signed in to it, or else by its name. No other
// private host is given to a tool, which would send it whatever token is in the environment.
func kindOf(ctx context.Context, tree git.Tree, host string) (_ *kind, toolMayAsk bool) {
	if kind := publicKind(host); kind != nil {
		return kind, true
	}
	for _, kind := range kinds {
		if kind.tool == nil {
			continue
		}
		if _, err := tree.Exec(ctx, kind.tool.program(), "auth", "status", "--hostname="+host); err == nil {
			return kind, true
		}
	}
	for _, kind := range kinds {
		if slices.ContainsFunc(kind.names, func(name string) bool { return strings.Contains(host, name) }) {
			return kind, false
		}
	}
	return nil, false
}

// newest asks the host's tool for a branch's pull request.
func (s site) newest(ctx context.Context, tree git.Tree, branch string) (*api.PullRequest, error) {
	if !s.toolMayAsk {
		return nil, fmt.Errorf("no tool is signed in to %s", s.host)
	}
	return s.kind.tool.newest(ctx, tree, s, branch)
}
