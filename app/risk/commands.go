package risk

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// carefulPrograms need care whatever their arguments.
var carefulPrograms = byWord(map[string]string{
	deletes:                       "rm rmdir unlink shred truncate trash rimraf dd mkfs wipefs diskutil dropdb",
	elevates:                      "sudo doas su pkexec",
	secrets:                       "printenv security gpg pass op vault ssh-add ssh-keygen secret-tool",
	opaque:                        "eval source . alias trap osascript",
	"reaches another machine":     "ssh scp sftp rsync nc ncat socat",
	"changes the running machine": "kill killall pkill shutdown reboot launchctl systemctl crontab mount umount chown",
})

func byWord(lists map[string]string) map[string]string {
	reasons := map[string]string{}
	for reason, list := range lists {
		for word := range strings.FieldsSeq(list) {
			reasons[word] = reason
		}
	}
	return reasons
}

var (
	shells       = regexp.MustCompile(`^(ba|z|da|k|fi|c|tc)?sh$`)
	interpreters = regexp.MustCompile(`^(python[\d.]*|node|deno|bun|perl|ruby|php|lua|pwsh)$`)
	wrappers     = regexp.MustCompile(`^(env|command|builtin|exec|nohup|nice|time|timeout|stdbuf|setsid|xargs|watch|npx|bunx|pnpx|busybox|caffeinate)$`)
	wrapperArg   = regexp.MustCompile(`^(-.*|\w+=.*|[\d.]+[smhd]?|\{\})$`)
	inlineCode   = regexp.MustCompile(`^(-[a-zA-Z]*[ceErp]|--eval.*|--print|eval|-)$`)
	// destructive matches what package managers and cloud tools call removing or publishing.
	destructive = regexp.MustCompile(`(?i)^(rm|rmi|remove|delete|destroy|drop|prune|purge|uninstall|unpublish|publish|--delete.*|-delete)$`)
	droppingSQL = regexp.MustCompile(`(?i)\b(drop|truncate)\s+(table|database|schema)\b|\bdelete\s+from\b`)
	runsCode    = regexp.MustCompile(`system\s*\(|\|\s*("|getline)|>\s*"|(^|[;\d}/])\s*[ew](\s|$)`)
)

func (j *judge) command(args []string) {
	if len(args) == 0 {
		return
	}
	program, rest := filepath.Base(args[0]), args[1:]
	j.flag(carefulPrograms[program])
	switch {
	case wrappers.MatchString(program):
		j.wrapped(program, rest)
		return
	case shells.MatchString(program):
		j.shell(rest)
		return
	case interpreters.MatchString(program):
		j.interpreter(rest)
	case program == "echo" || program == "printf":
		rest = nil
	case program == "git":
		rest = j.git(rest)
	case program == "cd" || program == "pushd":
		j.changeDir(rest)
		return
	case program == "find":
		j.find(rest)
	case program == "grep" || program == "rg" || program == "sed" || program == "awk":
		rest = j.afterPattern(program, rest)
	case slices.ContainsFunc(rest, destructive.MatchString) || slices.ContainsFunc(rest, droppingSQL.MatchString):
		j.flag("removes or publishes something")
	}
	for _, arg := range rest {
		j.operand(arg)
	}
	if !strings.HasPrefix(args[0], "/usr/bin/") && !strings.HasPrefix(args[0], "/bin/") {
		j.operand(args[0])
	}
}

// wrapped judges the command that a program such as env or xargs runs.
func (j *judge) wrapped(program string, args []string) {
	if program == "command" && slices.Contains(args, "-v") {
		return
	}
	for len(args) > 0 && wrapperArg.MatchString(args[0]) {
		name, _, _ := strings.Cut(args[0], "=")
		// An option may take the next word as its value, and so hide which word is the program.
		if steeringVar.MatchString(name) || strings.HasPrefix(name, "-") && name != "-y" && name != "--yes" {
			j.flag(opaque)
		}
		args = args[1:]
	}
	switch {
	case len(args) == 0 && program == "env":
		j.flag(secrets)
	case len(args) > 0 && strings.Contains(args[0], " "):
		j.script(strings.Join(args, " "))
	case program == "xargs":
		j.command(append(slices.Clone(args), unknown))
	default:
		j.command(args)
	}
}

func isOption(arg string) bool { return strings.HasPrefix(arg, "-") }

func (j *judge) shell(args []string) {
	first := slices.IndexFunc(args, func(arg string) bool { return !isOption(arg) })
	switch {
	case first < 0 || slices.Contains(args, "-s") || args[first] == "/dev/stdin":
		j.flag(pipesIntoShell)
	case slices.ContainsFunc(args[:first], func(option string) bool { return strings.Contains(option, "c") }):
		j.script(args[first])
	case slices.Contains(args, "-c"):
		j.flag(opaque)
	default:
		for _, arg := range args[first:] {
			j.operand(arg)
		}
	}
}

func (j *judge) interpreter(args []string) {
	if len(args) == 0 {
		j.flag(pipesIntoShell)
	}
	for _, arg := range args {
		if inlineCode.MatchString(arg) {
			j.flag(opaque)
		}
		if !isOption(arg) {
			return
		}
	}
}

// changeDir adds to the folders in play and drops none, since the cd may fail or be in a subshell.
func (j *judge) changeDir(args []string) {
	const mostDirs = 16
	if len(args) != 1 || args[0] == "-" || len(j.dirs) > mostDirs {
		j.flag(outside)
		return
	}
	j.operand(args[0])
	if filepath.IsAbs(args[0]) {
		j.dirs = append(j.dirs, args[0])
		return
	}
	for _, dir := range slices.Clone(j.dirs) {
		j.dirs = append(j.dirs, dir+"/"+args[0])
	}
}

func (j *judge) find(args []string) {
	for i, arg := range args {
		switch arg {
		case "-delete":
			j.flag(deletes)
		case "-exec", "-execdir", "-ok", "-okdir":
			j.command(args[i+1:])
			return
		}
	}
}

// afterPattern leaves out the pattern or script, which often looks like a path.
func (j *judge) afterPattern(program string, args []string) []string {
	i := slices.IndexFunc(args, func(arg string) bool { return !isOption(arg) })
	if i < 0 || slices.ContainsFunc(args, suppliesPattern.MatchString) {
		return args
	}
	if (program == "sed" || program == "awk") && (runsCode.MatchString(args[i]) || strings.Contains(args[i], unknown)) {
		j.flag(opaque)
	}
	return slices.Delete(slices.Clone(args), i, i+1)
}

var suppliesPattern = regexp.MustCompile(`^(-[a-zA-Z]*[ef]|--(regexp|file|expression))`)
