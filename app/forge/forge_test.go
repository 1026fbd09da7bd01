package forge

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/loginenv"
)

// rig is a clone on the branch fix/#1. Its remote has a web address, but pushes go to a folder.
type rig struct {
	*testing.T
	home string
	env  []string
	tree git.Tree
}

// Unless a test says otherwise, no tool is signed in, and ssh knows two aliases.
const standIns = `
	printf '#!/bin/sh\neval "$4"\n' >shell
	printf '#!/bin/sh\necho "please sign in" >&2; exit 4\n' | tee bin/gh >bin/glab
	printf '#!/bin/sh\ncase $3 in work|github.com-work) echo hostname ssh.github.com;; gitlab.example) echo hostname 192.0.2.1;; *) echo "hostname $3";; esac\n' >bin/ssh
	chmod +x shell bin/*`

func newRig(t *testing.T, address string, env ...string) *rig {
	r := &rig{T: t, home: t.TempDir()}
	r.env = append([]string{"HOME=" + r.home, "PATH=" + r.home + "/bin:" + os.Getenv("PATH"), "SHELL=" + r.home + "/shell", "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file", "ADDRESS=" + address}, env...)
	r.sh(`mkdir bin;` + standIns + `
		git config --global user.name Test; git config --global user.email test@example.invalid
		git init -q --bare remote; git init -q -b 'fix/#1' clone; cd clone; git commit -qm one --allow-empty
		git remote add origin "$ADDRESS"; git remote set-url --push origin "$HOME/remote"`)
	r.tree = git.Git{Login: loginenv.New(loginenv.Parse(r.env), time.Minute)}.In(filepath.Join(r.home, "clone"))
	return r
}

func (r *rig) sh(script string) string {
	r.Helper()
	cmd := exec.Command("/bin/sh", "-ec", script)
	cmd.Dir, cmd.Env = r.home, r.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r *rig) propose(message string) (api.Outcome, error) {
	return Forge{}.Propose(r.Context(), r.tree, "origin", "fix/#1", "main", message)
}

func TestWithoutAToolTheHostsFormIsOffered(t *testing.T) {
	const compare = "/o/r/compare/main...fix/%231?body=c&"
	const github = "https://github.com" + compare + "expand=1&title=a+%26+b"
	const gitlab = "/g/sub/r/-/merge_requests/new?merge_request%5Bdescription%5D=c&merge_request%5Bsource_branch%5D=fix%2F%231" +
		"&merge_request%5Btarget_branch%5D=main&merge_request%5Btitle%5D=a+%26+b"
	for address, want := range map[string]string{
		"https://me:secret@github.com/o/r.git":        github,
		"https://secret@GitHub.com/o/r/":              github,
		"git@github.com:o/r.git":                      github,
		"ssh://git@ssh.github.com:443/o/r.git":        github,
		"work:o/r":                                    github,
		"git@github.com-work:o/r":                     github,
		"git@gitlab.com:g/sub/r.git":                  "https://gitlab.com" + gitlab,
		"ssh://git@gitlab.example:2222/g/sub/r":       "https://gitlab.example" + gitlab,
		"http://me:secret@gitlab.example:81/g/sub/r":  "http://gitlab.example:81" + gitlab,
		"https://me@bitbucket.org/o/r.git":            "https://bitbucket.org/o/r/pull-requests/new?dest=main&source=fix%2F%231",
		"git@codeberg.org:o/r.git":                    "https://codeberg.org" + compare + "title=a+%26+b",
		"https://gitea.example/o/r.git?token=secret":  "https://gitea.example" + compare + "title=a+%26+b",
		"https://me:secret@elsewhere.example/o/r.git": "",
		"/a/folder/with:colon":                        "",
	} {
		t.Run(address, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, address)
			outcome, err := r.propose("a & b\n\nc")
			if err != nil || outcome.URL != want || outcome.Unfinished != (want != "") || !strings.HasPrefix(outcome.Summary, "Pushed fix/#1 to origin.") {
				t.Errorf("got %+v, %v\nwant %s", outcome, err, want)
			}
			if got := r.sh(`cd clone; git rev-parse --abbrev-ref @{upstream}; git -C ../remote log --all --format=%s`); got != "origin/fix/#1\none" {
				t.Errorf("the upstream and its commits are %q", got)
			}
		})
	}
}

func TestALongMessageStillFitsTheForm(t *testing.T) {
	outcome, err := newRig(t, "git@github.com:o/r").propose("Title\n" + strings.Repeat("я", 30000))
	if err != nil || len(outcome.URL) > 6100 || !strings.HasSuffix(outcome.URL, "title=Title") || !strings.Contains(outcome.Summary, "please sign in") {
		t.Errorf("got %d bytes, %q, %v", len(outcome.URL), outcome.Summary, err)
	}
}

func TestARefusedPushIsExplainedAndNeverForced(t *testing.T) {
	for script, want := range map[string]string{
		`git push -q origin HEAD; git commit -q --amend --allow-empty -m two`:                                                                                    "non-fast-forward",
		`printf '#!/bin/sh\necho no to https://me:secret@example.invalid/r?private_token=secret now; exit 1' >.git/hooks/pre-push; chmod +x .git/hooks/pre-push`: "no to https://example.invalid/r now",
	} {
		r := newRig(t, "git@github.com:o/r")
		const tips = `git -C remote for-each-ref`
		before := r.sh("(cd clone;" + script + ");" + tips)
		if _, err := r.propose("Title"); err == nil || !strings.Contains(err.Error(), want) || r.sh(tips) != before {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func TestAToolIsNotSentToAHostThatItIsNotSignedInTo(t *testing.T) {
	r := newRig(t, "https://gitlab.example/o/r")
	r.sh(`printf '#!/bin/sh\necho $1 >>"$HOME/asked"; exit 1' >bin/glab`)
	if outcome, err := r.propose("Title"); err != nil || !outcome.Unfinished || r.sh("cat asked") != "auth" {
		t.Errorf("got %+v, %v, after asking glab for %q", outcome, err, r.sh("cat asked"))
	}
}
