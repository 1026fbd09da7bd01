package screen

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"
)

// An oracle is xterm.js, running under Node.
type oracle struct {
	t        *testing.T
	requests *json.Encoder
	answers  *json.Decoder
}

func startOracle(t *testing.T) *oracle {
	t.Parallel()
	cmd := exec.Command("node", "../../frontend/oracle/main.mjs")
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		in.Close()
		if err := cmd.Wait(); err != nil {
			t.Errorf("xterm.js: %v", err)
		}
	})
	return &oracle{t, json.NewEncoder(in), json.NewDecoder(out)}
}

func (o *oracle) ask(request, answer any) {
	o.t.Helper()
	if err := o.requests.Encode(request); err != nil {
		o.t.Fatal(err)
	}
	if err := o.answers.Decode(answer); err != nil {
		o.t.Fatalf("no answer from xterm.js (has `npm ci` run in frontend?): %v", err)
	}
}

// A step writes, then resizes, then dumps, as far as it asks to.
type step struct {
	Write []byte `json:"write,omitempty"`
	Cols  int    `json:"cols,omitempty"`
	Rows  int    `json:"rows,omitempty"`
	Dump  bool   `json:"dump,omitempty"`
}

// run plays the steps on a new terminal and returns its dumps and all that it answered.
func (o *oracle) run(cols, rows int, steps ...step) ([]dump, string) {
	o.t.Helper()
	var answer struct {
		States  []dump
		Replies string
	}
	o.ask(map[string]any{"cols": cols, "rows": rows, "steps": steps}, &answer)
	return answer.States, answer.Replies
}

// A viewer collects what is sent to a terminal, and what the model says that it must then show.
type viewer struct {
	cols, rows int
	steps      []step
	want       []dump
}

func (v *viewer) send(p []byte) { v.steps = append(v.steps, step{Write: p}) }

func (v *viewer) expect(d dump) {
	v.steps[len(v.steps)-1].Dump = true
	v.want = append(v.want, d)
}

// check plays a viewer on xterm.js, which must agree throughout and answer nothing.
func (o *oracle) check(what string, v *viewer) {
	o.t.Helper()
	got, replies := o.run(v.cols, v.rows, v.steps...)
	for _, step := range v.steps {
		if !step.Dump {
			continue
		}
		if diff := got[0].diff(v.want[0]); diff != "" {
			o.t.Fatalf("%s, %dx%d: in xterm.js, %s\nafter %.2000q", what, v.cols, v.rows, diff, step.Write)
		}
		got, v.want = got[1:], v.want[1:]
	}
	if replies != "" {
		o.t.Fatalf("%s: xterm.js answered %q", what, replies)
	}
}
