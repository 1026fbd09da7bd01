package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"foredeck/app/api"
	"foredeck/app/server"
	"foredeck/app/testkit"
)

func TestAnAgentCannotUseTheControls(t *testing.T) {
	w := testkit.NewWorld(t)
	victim, ask := asking(w, testkit.Bash("touch approved"))
	foredeck := filepath.Join(w.Bin, "foredeck")
	w.Check(testkit.WriteFile(filepath.Join(w.Project, "try"), fmt.Sprintf(`#!/bin/sh
bare() { env -i FOREDECK_HOME="$FOREDECK_HOME" "$@"; }
{
	%[1]s allow %[2]s
	bare %[1]s allow %[2]s
	bare %[1]s open --print
	bare %[1]s keys %[3]s y
	bare %[1]s shutdown --all
	setsid -f %[1]s allow %[2]s 2>&1 | cat
} >tried 2>&1
`, foredeck, ask.ID, victim.ID)))
	w.Model.On("approve the other", testkit.Bash("./try"))
	culprit := w.New("approve the other")
	w.Must("allow", w.Asks(2)[1].ID)
	w.Wait(culprit, api.Done)

	tried, err := os.ReadFile(filepath.Join(w.Project, "tried"))
	w.Check(err)
	refusals := 6
	if _, err := exec.LookPath("setsid"); err != nil { // as on macOS
		refusals--
	}
	if strings.Count(string(tried), "an agent may not") != refusals {
		t.Errorf("want %d refusals, got:\n%s", refusals, tried)
	}
	expect(t, "the pending ask", w.Asks(1)[0].ID, ask.ID)

	// The user's own shell counts as the user.
	w.New("--shell", "--", foredeck, "allow", ask.ID)
	w.Wait(victim, api.Done)
	expect(t, "the file exists", w.Exists("approved"), true)
}

type reply struct {
	status int
	body   string
	cookie string
}

func fetch(t *testing.T, method, url string, headers ...string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var body []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		body, _ = io.ReadAll(response.Body)
	}
	cookie, _, _ := strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return reply{response.StatusCode, string(body), cookie}
}

func TestLoopbackNeedsATokenHostAndOrigin(t *testing.T) {
	w := testkit.NewWorld(t)
	task := w.New("--shell", "--title", "private title")
	base, link := w.Status().URL, strings.TrimSpace(w.Must("open", "--print"))
	page := fetch(t, "GET", link)
	token := regexp.MustCompile(`name="foredeck-token" content="(\w+)"`).FindStringSubmatch(page.body)[1]
	expect(t, "a link's second use", fetch(t, "GET", link).status, 401)

	routes := []string{"GET /", "GET /api/openapi.json", "GET /api/watch", "GET /api/terminal", "GET /api/tasks/" + task.ID + "/terminal"}
	_, description := new(server.Server).Routes()
	for path, item := range description.Paths {
		for method, defined := range map[string]bool{"GET": item.Get != nil, "POST": item.Post != nil, "PUT": item.Put != nil, "PATCH": item.Patch != nil, "DELETE": item.Delete != nil} {
			if defined {
				routes = append(routes, method+" "+strings.ReplaceAll(path, "{task}", task.ID))
			}
		}
	}
	_, hash, _ := strings.Cut(page.cookie, "=")
	for _, route := range routes {
		method, path, _ := strings.Cut(route, " ")
		expect(t, route+" with no token", fetch(t, method, base+path).status, 401)
		expect(t, route+" with the stored hash", fetch(t, method, base+path, "Authorization", "Bearer "+hash).status, 401)
		expect(t, route+" from another origin", fetch(t, method, base+path, "Authorization", "Bearer "+token, "Origin", "http://127.0.0.1:1").status, 403)
		expect(t, route+" under another name", fetch(t, method, base+path, "Authorization", "Bearer "+token, "Host", "rebound.example").status, 403)
	}
	expect(t, "the API with only the cookie", fetch(t, "GET", base+"/api/tasks", "Cookie", page.cookie).status, 401)
	expect(t, "the page with the cookie", fetch(t, "GET", base+"/", "Cookie", page.cookie).status, 200)

	w.Must("shutdown")
	w.Must("ls")
	expect(t, "tasks after a restart", strings.Contains(fetch(t, "GET", base+"/api/tasks", "Authorization", "Bearer "+token).body, "private title"), true)
	expect(t, "the data folder holds the token", dataHolds(w, token), false)
}

func dataHolds(w *testkit.Session, secret string) (found bool) {
	w.Check(filepath.WalkDir(w.Data, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(path)
			found = found || strings.Contains(string(data), secret)
		}
		return err
	}))
	return found
}

func TestOneTasksVariablesReachNoOther(t *testing.T) {
	w := testkit.NewWorld(t)
	w.Must("shutdown", "--all")
	clean := w.Env
	w.Env = append(w.Env, "PROJECT_KEY=hunter2", "CLAUDE_CODE_CHILD_SESSION=1", "CLAUDECODE=1", "CLAUDE_CODE_USE_BEDROCK=0", "TMUX=/elsewhere")
	first := w.New("--shell", "--", "sh", "-c", "env; echo finished")
	w.Env = clean
	second := w.New("--shell", "--", "sh", "-c", "env; echo finished")

	own, other := w.Sees(first, "finished"), w.Sees(second, "finished")
	for variable, want := range map[string]bool{
		"PROJECT_KEY=hunter2": true, "CLAUDE_CODE_USE_BEDROCK=0": true, "ANTHROPIC_AUTH_TOKEN=dummy": true, "TERM=xterm-256color": true,
		"CLAUDE_CODE_CHILD_SESSION": false, "CLAUDECODE": false, "TMUX": false,
	} {
		expect(t, "the caller's task has "+variable, strings.Contains(own, variable), want)
	}
	expect(t, "another task has the key", strings.Contains(other, "hunter2"), false)
	expect(t, "the data folder holds the key", dataHolds(w, "hunter2"), false)
}
