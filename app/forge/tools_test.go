package forge

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// host is as much of GitHub and GitLab as the real tools ask for. At first it has only a fork's pull request.
type host struct {
	mu     sync.Mutex
	opened []map[string]any
}

const (
	githubFork = `{"number":9,"state":"OPEN","isCrossRepository":true}`
	githubPull = `,{"number":7,"url":"https://host.invalid/7","state":"OPEN","isDraft":true,"statusCheckRollup":{"nodes":[{"commit":{"statusCheckRollup":{"contexts":{"nodes":[
		{"__typename":"CheckRun","name":"test","status":"COMPLETED","conclusion":"SUCCESS","detailsUrl":"https://host.invalid/test"},
		{"__typename":"CheckRun","name":"build","status":"IN_PROGRESS"},
		{"__typename":"StatusContext","context":"lint","state":"ERROR","targetUrl":"javascript:x"},
		{"__typename":"CheckRun","name":"deploy","status":"COMPLETED","conclusion":"SKIPPED"}]}}}}]}}`
	gitlabFork = `{"iid":9,"state":"opened","source_project_id":2,"target_project_id":1}`
	gitlabPull = `,{"iid":7,"web_url":"https://host.invalid/7","state":"opened","draft":true,"source_project_id":1,"target_project_id":1}`
	gitlabJobs = `[{"name":"test","status":"success","web_url":"https://host.invalid/test"},{"name":"build","status":"running"},
		{"name":"lint","status":"failed","web_url":"javascript:x"},{"name":"deploy","status":"manual","allow_failure":true}]`
)

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	body, _ := io.ReadAll(r.Body)
	var fields map[string]any
	var graph struct {
		Query     string
		Variables struct{ Input map[string]any }
	}
	_, _ = json.Unmarshal(body, &fields), json.Unmarshal(body, &graph)
	answer, count := "{}", len(h.opened)
	switch route := r.Method + " " + strings.TrimPrefix(r.URL.EscapedPath(), "/api/v4/projects/o%2Fr/"); {
	case strings.Contains(graph.Query, "createPullRequest"):
		h.opened = append(h.opened, graph.Variables.Input)
		answer = `{"data":{"createPullRequest":{"pullRequest":{"id":"P","url":"https://host.invalid/7"}}}}`
	case strings.Contains(graph.Query, "pullRequests("):
		answer = `{"data":{"repository":{"pullRequests":{"nodes":[` + githubFork + strings.Repeat(githubPull, count) + `]}}}}`
	case strings.Contains(graph.Query, "repository("):
		answer = `{"data":{"repository":{"id":"R","name":"r","owner":{"login":"o"},"defaultBranchRef":{"name":"main"},"viewerPermission":"WRITE"}}}`
	case strings.Contains(graph.Query, "viewer"):
		answer = `{"data":{"viewer":{"login":"me"}}}`
	case route == "POST merge_requests":
		h.opened = append(h.opened, fields)
		answer = gitlabPull[1:]
	case route == "GET merge_requests" && r.FormValue("source_branch") == "fix/#1":
		answer = "[" + gitlabFork + strings.Repeat(gitlabPull, count) + "]"
	case route == "GET merge_requests/7":
		answer = `{"head_pipeline":{"id":3}}`
	case route == "GET pipelines/3/jobs":
		answer = gitlabJobs
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, answer)
}

func TestTheRealToolsOpenAPullRequestOnceAndReadItsChecks(t *testing.T) {
	for program, fields := range map[string][]string{
		"gh":   {"headRefName", "baseRefName", "title", "body"},
		"glab": {"source_branch", "target_branch", "title", "description"},
	} {
		t.Run(program, func(t *testing.T) {
			binary, err := exec.LookPath(program)
			if err != nil || runtime.GOOS == "darwin" {
				t.Skipf("this needs %s, and a system on which it heeds SSL_CERT_FILE", program)
			}
			mock := &host{}
			server, nowhere := httptest.NewTLSServer(mock), httptest.NewServer(http.NotFoundHandler())
			defer server.Close()
			defer nowhere.Close()
			certificate, name := filepath.Join(t.TempDir(), "host.pem"), server.Listener.Addr().String()
			if err := os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
				t.Fatal(err)
			}
			// Loopback bypasses the proxy, which refuses all else.
			r := newRig(t, server.URL+"/o/r.git", "TOOL="+binary, "SSL_CERT_FILE="+certificate, "HTTPS_PROXY="+nowhere.URL, "HTTP_PROXY="+nowhere.URL,
				"GH_HOST="+name, "GH_ENTERPRISE_TOKEN=dummy", "GH_NO_UPDATE_NOTIFIER=1", "GH_TELEMETRY=0", "DO_NOT_TRACK=1", "GH_FORCE_TTY=1",
				"GLAB_CHECK_UPDATE=false", "GLAB_SEND_TELEMETRY=false")
			r.sh(`ln -sf "$TOOL" bin; mkdir -p .config/glab-cli; umask 077; printf 'hosts:\n  "` + name + `":\n    token: dummy\n' >.config/glab-cli/config.yml`)

			// The token in the environment is for the host that the user named, and no other.
			stranger := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a stranger was asked for %s", r.URL) }))
			defer stranger.Close()
			r.sh("git -C clone remote add stranger " + stranger.URL + "/o/r.git")
			if pull, _ := (Forge{}).PullRequest(t.Context(), r.tree, "stranger", "fix/#1"); pull != nil {
				t.Errorf("a stranger has %v", pull)
			}

			for _, want := range []string{"Opened a pull request.", "#7 is already open."} {
				if outcome, err := r.propose("--title @x\n\n@body\n[2]"); err != nil || !strings.HasSuffix(outcome.Summary, want) || outcome.URL != "https://host.invalid/7" {
					t.Fatalf("got %+v, %v; want %q", outcome, err, want)
				}
			}
			pull, err := Forge{}.PullRequest(t.Context(), r.tree, "origin", "fix/#1")
			const want = "&{7 https://host.invalid/7 draft [{test passed https://host.invalid/test} {build pending } {lint failed } {deploy skipped }]}"
			if fmt.Sprint(pull) != want || err != nil {
				t.Errorf("got %v, %v", pull, err)
			}
			mock.mu.Lock()
			defer mock.mu.Unlock()
			for i, want := range []string{"fix/#1", "main", "--title @x", "@body\n[2]"} {
				if len(mock.opened) != 1 || mock.opened[0][fields[i]] != want {
					t.Errorf("the host received %q, want one with %s %q", mock.opened, fields[i], want)
				}
			}
		})
	}
}
