package risk

import (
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
	"checkout":      {regexp.MustCompile(`^(--|-f|--force|-B|\.|.*\.[a-zA-Z]+)$`), discards},
	"switch":        {regexp.MustCompile(`^(-f|-C|--force.*|--discard-changes)$`), discards},
	"stash":         {regexp.MustCompile(`^(drop|clear)$`), discards},
	"branch":        {regexp.MustCompile(`^(-[a-z]*[dDfM][a-z]*|--delete|--force)$`), discards},
	"tag":           {regexp.MustCompile(`^(-[df]|--delete|--force)$`), discards},
	"reflog":        {regexp.MustCompile(`^(expire|delete)$`), discards},
	"gc":            {regexp.MustCompile(`^--prune`), discards},
	"config":        {nil, configures},
	"credential":    {nil, secrets},
	"submodule":     {regexp.MustCompile(`^(foreach|deinit)$`), opaque},
	"bisect":        {regexp.MustCompile(`^run$`), opaque},
}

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
	operands := slices.Clone(args)
	if i := slices.IndexFunc(args, takesMessage.MatchString); args[at] == "commit" && i > at && i+1 < len(args) {
		operands = slices.Delete(operands, i, i+2)
	}
	if rule, listed := carefulGit[args[at]]; listed && (rule.when == nil || slices.ContainsFunc(operands[at+1:], rule.when.MatchString)) {
		j.flag(rule.reason)
	}
	return operands
}
