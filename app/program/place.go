package program

import (
	"fmt"
	"strconv"
	"strings"

	"foredeck/ptyhost"
)

// Place is the checkout that a task starts in.
type Place struct {
	Dir  string
	Root string // the project's main checkout
	// Adoptable says that Dir is a worktree where agents keep their own.
	Adoptable bool
	Env       []string
	// Setup is a script to run in Dir first, with its output copied to SetupLog.
	Setup, SetupLog string
}

// PortVariables tell a task's processes which ports are theirs.
func PortVariables(ports []int) []string {
	if len(ports) == 0 {
		return nil
	}
	return []string{"PORT=" + strconv.Itoa(ports[0]), "FOREDECK_PORTS=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(ports), "[]"), " ", ",")}
}

// setupThenRun runs the setup in the task's own terminal, where it can be watched and ended
// and outlives the backend. Its output goes through a file and not a pipe, so a server that
// it leaves running holds nothing up. The title at the end is the pane's first report.
const setupThenRun = `script=$1 log=$2 dir=$3
shift 3
: >"$log"
(cd "$dir" && exec /bin/sh -e -c "$script") </dev/null >>"$log" 2>&1 &
setup=$!
tail -n +1 -f "$log" &
wait $setup
status=$?
kill $! && wait $! 2>/dev/null
printf '\033[H\033[2J\033[3J'
cat "$log"
if [ $status != 0 ]; then
	echo "The setup script failed with status $status, so nothing else was started."
	exit $status
fi
printf '\033]0; \007'
exec "$@"`

func (p Place) wrap(spec ptyhost.Spec) ptyhost.Spec {
	if p.Setup != "" {
		spec.Args = append([]string{"-c", setupThenRun, "setup", p.Setup, p.SetupLog, p.Dir, spec.Path}, spec.Args...)
		spec.Path = "/bin/sh"
	}
	return spec
}
