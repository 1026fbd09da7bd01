// Package risk finds the reason, if there is one, to approve an action with care.
// It only ever adds friction: finding none approves nothing.
package risk

import (
	"path/filepath"
	"regexp"
	"strings"

	"foredeck/app/agent"
)

const (
	deletes        = "deletes files"
	discards       = "discards work"
	rewrites       = "rewrites history"
	elevates       = "runs as another user"
	pipesIntoShell = "pipes into a shell"
	secrets        = "touches secrets"
	outside        = "reaches outside the checkout"
	configures     = "changes what git or the agent will run"
	removes        = "removes or publishes something"
	changesMachine = "changes the running machine"
	runsDownload   = "runs what it downloads"
	opaque         = "cannot be understood"
)

// Of returns why the action needs care in this checkout, or "".
func Of(action agent.Action, checkout string) string {
	j := &judge{checkout: checkout, dirs: []string{checkout}}
	if action.Dir != "" {
		j.dirs[0] = action.Dir
	}
	if action.Command != "" {
		j.script(action.Command)
		j.path(".")
	}
	for _, path := range action.Paths {
		j.path(path)
	}
	j.flag(action.Concern)
	return j.reason
}

type judge struct {
	checkout string
	dirs     []string // every folder that a relative path might start from
	reason   string
	depth    int
	// What the script has done so far: saved a download, or run a database's client.
	downloads, queries bool
}

// flag keeps the first reason, unless a later one says more.
func (j *judge) flag(reason string) {
	if j.reason == "" || j.reason == opaque && reason != "" {
		j.reason = reason
	}
}

var (
	secretPath = regexp.MustCompile(`(?i)(^|/)(\.(ssh|aws|gnupg|kube|netrc|npmrc|pypirc|pgpass|git-credentials|envrc)|\.env[.*?][^/]*|[^/]*\.env|` +
		`id_(rsa|ed25519|ecdsa|dsa)|\.?(credentials?|secrets?)(\.(json|ya?ml|toml|txt|ini|enc))?|[^/]+\.(pem|key|p12|pfx|jks|keystore|tfstate|tfvars))(/|$)`)
	templatePath  = regexp.MustCompile(`\.(example|sample|template)$`)
	configPath    = regexp.MustCompile(`(?i)^(\.git/(hooks|config)|\.husky/|\.claude/(settings|hooks)|\.mcp\.json)`)
	harmlessFiles = regexp.MustCompile(`^/dev/(null|zero|stdin|stdout|stderr|urandom|tty)$`)
)

func (j *judge) path(path string) {
	if harmlessFiles.MatchString(path) {
		return
	}
	j.secret(path)
	if strings.HasPrefix(path, "~") {
		j.flag(outside)
		return
	}
	for _, dir := range j.dirs {
		// Not filepath.Join: it would fold "link/.." before the link is followed.
		full := path
		if !filepath.IsAbs(path) {
			full = dir + "/" + path
		}
		// A path that is plainly outside is never touched, since it could be a slow mount.
		rel, inside := j.within(full)
		if inside {
			rel, inside = j.within(followLinks(full))
		}
		switch {
		case !inside:
			j.flag(outside)
		case configPath.MatchString(rel):
			j.flag(configures)
		default:
			j.secret(rel)
		}
	}
}

func (j *judge) secret(path string) {
	if secretPath.MatchString(strings.TrimPrefix(path, j.checkout)) && !templatePath.MatchString(path) {
		j.flag(secrets)
	}
}

func (j *judge) within(path string) (string, bool) {
	rel, err := filepath.Rel(j.checkout, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// followLinks resolves as much of the path as exists.
func followLinks(path string) string {
	const longest = 4096 // no system opens a longer one
	for end := len(path); end > 0 && len(path) <= longest; end = strings.LastIndexByte(path[:end], '/') {
		if resolved, err := filepath.EvalSymlinks(path[:end]); err == nil {
			return resolved + path[end:]
		}
	}
	return path
}
