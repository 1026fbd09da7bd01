package risk

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// carefulGit lists subcommands with the arguments that make them need care. No pattern means always.
var carefulGit = map[string]struct {
	when   *regexp.Regexp
	reason string
}{
	"push":          {regexp.MustCompile(`^(-[a-z]*[fd][a-z]*|--(for|del|mir|pru).*|[+:].*)$`), rewrites},
	"rebase":        {nil, rewrites},
	"filter-branch": {nil, rewrites},
	"filter-repo":   {nil, rewrites},
	"update-ref":    {nil, rewrites},
	"commit":        {regexp.MustCompile(`^--amend$`), rewrites},
	"clean":         {nil, deletes},
	"rm":            {nil, deletes},
	"worktree":      {regexp.MustCompile(`^(remove|prune)$`), deletes},
	"restore":       {nil, discards},
	"reset":         {regexp.MustCompile(`^--(hard|merge)$`), discards},
	"checkout":      {regexp.MustCompile(`^(--|-f|--force|-B|--ours|--theirs|.*\*.*)$`), discards},
	"switch":        {regexp.MustCompile(`^(-f|-C|--force.*|--discard-changes)$`), discards},
	"stash":         {regexp.MustCompile(`^(drop|clear)$`), discards},
	"branch":        {regexp.MustCompile(`^(-[a-z]*[dDfM][a-z]*|--delete|--force)$`), discards},
	"tag":           {regexp.MustCompile(`^(-[df]|--delete|--force)$`), discards},
	"reflog":        {regexp.MustCompile(`^(expire|delete)$`), discards},
	"gc":            {regexp.MustCompile(`^--prune`), discards},
	"config":        {nil, configures},
	"remote":        {regexp.MustCompile(`^(set-url|remove|rm)$`), configures},
	"credential":    {nil, secrets},
	"submodule":     {regexp.MustCompile(`^(foreach|deinit)$`), opaque},
	"bisect":        {regexp.MustCompile(`^run$`), opaque},
}

// harmlessGit matches the uses of those subcommands that only read or unstage.
var harmlessGit = regexp.MustCompile(`^(config (--(global|local) )?((--get(-all|-regexp)?|get) \S+|--list|[a-z][\w-]*\.\S+)|` +
	`clean (-[dxX]*n[dxX]*|--dry-run)( -[dxX]+)*|restore --staged( [^-]\S*)+)$`)

var takesMessage = regexp.MustCompile(`^(-[a-z]*m|--message)$`)

// git judges the subcommand, and returns the arguments that may name files.
func (j *judge) git(args []string) []string {
	at := 0
	for ; at < len(args) && isOption(args[at]); at++ {
		if args[at] == "-c" || strings.HasPrefix(args[at], "--config-env") || strings.HasPrefix(args[at], "--exec-path") {
			j.flag(opaque)
		}
		if slices.Contains([]string{"-C", "-c", "--git-dir", "--work-tree", "--namespace"}, args[at]) {
			at++
		}
	}
	if at >= len(args) {
		return args
	}
	var operands []string
	for i, arg := range args {
		if args[at] != "commit" || i <= at || !takesMessage.MatchString(args[i-1]) {
			operands = append(operands, arg)
		}
	}
	switch rule, listed := carefulGit[args[at]]; {
	case !listed || harmlessGit.MatchString(strings.Join(args[at:], " ")):
	case rule.when == nil || slices.ContainsFunc(operands[at+1:], rule.when.MatchString):
		j.flag(rule.reason)
	case args[at] == "checkout" && !slices.Contains(args, "-b") && slices.ContainsFunc(args[at+1:], j.mayBeFile):
		j.flag(discards)
	}
	return operands
}

var extension = regexp.MustCompile(`\.[a-zA-Z]+$`)

// mayBeFile tells a path from a branch.
func (j *judge) mayBeFile(arg string) bool {
	return extension.MatchString(arg) || slices.ContainsFunc(j.dirs, func(dir string) bool {
		path := filepath.Join(dir, arg)
		if _, inside := j.within(path); !inside {
			return false
		}
		_, err := os.Lstat(path)
		return err == nil
	})
}
