package risk

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// destructive matches what package managers, databases and cloud tools call removing or publishing.
	destructive = regexp.MustCompile(`(?i)^(rm|rmi|remove|drop|reset|prune|purge|uninstall|(un)?publish|deploy|flush(all|db)|` +
		`(delete|destroy|terminate)(-[a-z-]+)?|db:(drop|reset)|migrate:(fresh|reset)|--prod|--?delete.*|(-X|--request=)DELETE)$`)
	droppingSQL = regexp.MustCompile(`(?i)\b(drop|truncate)\s+(table|database|schema)\b|\bdelete\s+from\b`)
	sqlClients  = regexp.MustCompile(`^(psql|mysql|mariadb|sqlite3|duckdb)$`)
	picksTests  = regexp.MustCompile(`^(-run|-k|-t|-g|--grep|--filter)$`)
	runsAnother = regexp.MustCompile(`^(run|exec|dlx)$`)
	savesFile   = regexp.MustCompile(`^(-[a-zA-Z]*[oO]|--output|--remote-name)$`)
)

// carefulUses match a whole command line.
var carefulUses = []struct {
	line   *regexp.Regexp
	reason string
}{
	{regexp.MustCompile(`^(terraform|tofu|kubectl) (.* )?apply\b|^helm (install|upgrade)\b|^gh (pr merge|release create)\b|^docker push\b`), removes},
	{regexp.MustCompile(`^docker.* down (.* )?(-v|--volumes)\b`), removes},
	{regexp.MustCompile(`^(gh|glab) auth (token|.*--show-token)|^gcloud .*print-\w+-token|^aws secretsmanager\b`), secrets},
	{regexp.MustCompile(`^(brew|apt|apt-get|dnf) (.* )?(install|upgrade)\b|^(npm|pnpm) (i|install|add) (.* )?(-g|--global)\b|^defaults write\b`), changesMachine},
	{regexp.MustCompile(` --dangerously-`), configures},
}

// tool judges a program that has no rule of its own by the words that it is given.
func (j *judge) tool(program string, args []string) {
	j.downloads = j.downloads || program == "wget" || program == "curl" && slices.ContainsFunc(args, savesFile.MatchString)
	j.queries = j.queries || sqlClients.MatchString(program)
	if at := slices.IndexFunc(args, runsAnother.MatchString); at >= 0 {
		if i := slices.IndexFunc(args[at:], hasOwnRule); i >= 0 {
			j.nested(args[at+i:])
		}
	}
	for i, arg := range args {
		if (destructive.MatchString(arg) || droppingSQL.MatchString(arg)) && (i == 0 || !picksTests.MatchString(args[i-1])) {
			j.flag(removes)
		}
	}
	line := program + " " + strings.Join(args, " ")
	for _, use := range carefulUses {
		if use.line.MatchString(line) {
			j.flag(use.reason)
		}
	}
}

func hasOwnRule(program string) bool {
	return carefulPrograms[program] == deletes || program == "git" || shells.MatchString(program) || interpreters.MatchString(program)
}

// filters take a pattern or a script, which often looks like a path. Each is listed with its
// options whose value is no file.
var filters = map[string]*regexp.Regexp{
	"grep": regexp.MustCompile(`^-[ABCm]$`),
	"rg":   regexp.MustCompile(`^(-[ABCmtTg]|--(type|glob))$`),
	"sed":  regexp.MustCompile(`^-l$`),
	"awk":  regexp.MustCompile(`^-[Fv]$`),
	"jq":   regexp.MustCompile(`^--indent$`),
	"cut":  regexp.MustCompile(`^-[dfcb]$`),
}

var (
	runsCode        = regexp.MustCompile(`system\s*\(|\|\s*("|getline)|>\s*"|(^|[;\d}/])\s*[ew](\s|$)`)
	precedesPattern = regexp.MustCompile(`^(-[a-zA-Z]*e|--(regexp|expression))$`)
	suppliesPattern = regexp.MustCompile(`^(-[a-zA-Z]*[ef]|--(regexp|file|expression))`)
)

// filter returns the arguments that may name files.
func (j *judge) filter(program string, args []string) (files []string) {
	supplied := program == "cut" || slices.ContainsFunc(args, suppliesPattern.MatchString)
	previous := ""
	for _, arg := range args {
		switch {
		case filters[program].MatchString(previous), len(arg) > 2 && filters[program].MatchString(arg[:2]):
		case arg == "" && previous == "-i": // sed's suffix for backups, on macOS
		case precedesPattern.MatchString(previous), !supplied && !isOption(arg):
			supplied = true
			if (program == "sed" || program == "awk") && (runsCode.MatchString(arg) || strings.Contains(arg, unknown)) {
				j.flag(opaque)
			}
		default:
			files = append(files, arg)
		}
		previous = arg
	}
	return files
}
