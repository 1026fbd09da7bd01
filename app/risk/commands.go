package risk

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// carefulPrograms need care whatever their arguments.
var carefulPrograms = byWord(map[string]string{
	deletes:                   "rm rmdir unlink shred truncate trash rimraf dd mkfs wipefs diskutil dropdb",
	elevates:                  "sudo doas su pkexec",
	secrets:                   "printenv security gpg pass op vault ssh-add ssh-keygen secret-tool",
	opaque:                    "eval alias trap osascript",
	"reaches another machine": "ssh scp sftp rsync nc ncat socat",
	changesMachine:            "kill killall pkill shutdown reboot launchctl systemctl crontab mount umount chown",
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
	inlineCode   = regexp.MustCompile(`^(-[a-zA-Z]*[ceErp]|--eval.*|--print|eval)$`)
	describes    = regexp.MustCompile(`^(--version|--help|--test|-[vVh])$`)
	systemTool   = regexp.MustCompile(`^/(usr|bin|opt)/[^.]*$`)
)

func (j *judge) command(args []string) {
	if len(args) == 0 {
		return
	}
	// A Mac's disk ignores case, so RM runs rm.
	program, rest := strings.ToLower(filepath.Base(args[0])), args[1:]
	family, _, _ := strings.Cut(program, ".") // as in mkfs.ext4
	j.flag(carefulPrograms[family])
	if j.downloads && strings.HasPrefix(args[0], "./") {
		j.flag(runsDownload)
	}
	switch {
	case wrappers.MatchString(program):
		j.wrapped(program, rest)
		return
	case shells.MatchString(program) || program == "source" || program == ".":
		j.shell(rest)
		return
	case interpreters.MatchString(program):
		j.interpreter(rest)
	case program == "echo" || program == "printf" || program == "tr":
		rest = nil
	case program == "set" && len(rest) == 0:
		j.flag(secrets) // prints every variable
	case program == "git":
		rest = j.git(rest)
	case program == "cd" || program == "pushd":
		j.changeDir(rest)
		return
	case program == "find":
		j.find(rest)
	case filters[program] != nil:
		rest = j.filter(program, rest)
	default:
		j.tool(program, rest)
	}
	for _, arg := range rest {
		j.operand(arg)
	}
	if !systemTool.MatchString(args[0]) {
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
		j.nested(append(slices.Clone(args), unknown))
	default:
		j.nested(args)
	}
}

// nested judges a command that another runs.
func (j *judge) nested(args []string) {
	j.deeper(func() { j.command(args) })
}

func isOption(arg string) bool { return strings.HasPrefix(arg, "-") }

var setsShellOption = regexp.MustCompile(`^-[a-z]*o$`)

func (j *judge) shell(args []string) {
	if i := slices.IndexFunc(args, setsShellOption.MatchString); i >= 0 && i+1 < len(args) {
		args = slices.Delete(slices.Clone(args), i+1, i+2)
	}
	first := slices.IndexFunc(args, func(arg string) bool { return !isOption(arg) })
	switch {
	case slices.Equal(args, []string{"--version"}):
	case first < 0 || slices.Contains(args, "-s") || args[first] == "/dev/stdin":
		j.flag(pipesIntoShell)
	case slices.ContainsFunc(args[:first], func(option string) bool { return strings.Contains(option, "c") }):
		j.script(args[first])
	case slices.Contains(args, "-c"):
		j.flag(opaque)
	case j.downloads:
		j.flag(runsDownload)
	default:
		for _, arg := range args[first:] {
			j.operand(arg)
		}
	}
}

func (j *judge) interpreter(args []string) {
	for _, arg := range args {
		switch {
		case arg == "-" || arg == "/dev/stdin":
			j.flag(pipesIntoShell)
		case inlineCode.MatchString(arg):
			j.flag(opaque)
			return
		case !isOption(arg):
			return
		}
	}
	if !slices.ContainsFunc(args, describes.MatchString) {
		j.flag(pipesIntoShell)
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
	for i := 0; i < len(args); i++ {
		switch args[i] {
		case "-delete":
			j.flag(deletes)
		case "-exec", "-execdir", "-ok", "-okdir":
			start := i + 1
			for i < len(args) && args[i] != ";" && args[i] != "+" {
				i++
			}
			j.nested(args[start:i])
		}
	}
}
