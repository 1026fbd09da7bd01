// Package testkit runs the real Foredeck and the real agent CLIs in a scratch world,
// where only the model is scripted. It serves tests, benchmarks and the demo, and never ships.
package testkit

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// Model is a scripted Messages API on loopback. Tests in other languages drive it over HTTP:
// POST /scripts takes a Script, POST /gates/{name} opens a gate, and GET /heard gives Heard.
type Model struct {
	URL string

	server  *httptest.Server
	mu      sync.Mutex
	scripts []Script
	gates   map[string]chan struct{}
	heard   []string
}

// NewModel starts a model with no scripts.
func NewModel() *Model {
	m := &Model{gates: map[string]chan struct{}{}, heard: []string{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", m.respond)
	mux.HandleFunc("POST /gates/{name}", func(_ http.ResponseWriter, r *http.Request) { m.Open(r.PathValue("name")) })
	mux.HandleFunc("GET /heard", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(m.Heard()) })
	mux.HandleFunc("POST /scripts", func(w http.ResponseWriter, r *http.Request) {
		var script Script
		if err := json.NewDecoder(r.Body).Decode(&script); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		m.On(script.Trigger, script.Steps...)
	})
	m.server = httptest.NewServer(mux)
	m.URL = m.server.URL
	return m
}

// Close stops the model, cutting off responses that wait at a gate.
func (m *Model) Close() {
	m.server.CloseClientConnections()
	m.server.Close()
}

// On adds a script.
func (m *Model) On(trigger string, steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts = append(m.scripts, Script{trigger, steps})
}

// Open lets the steps with this gate finish, now and later.
func (m *Model) Open(name string) {
	close(m.gate(name))
}

func (m *Model) gate(name string) chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.gates[name] == nil {
		m.gates[name] = make(chan struct{})
	}
	return m.gates[name]
}

// Heard returns, for each request so far, the text and tool results that were new in it.
func (m *Model) Heard() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.heard)
}

// HasHeard reports whether any request brought this text.
func (m *Model) HasHeard(text string) bool {
	return slices.ContainsFunc(m.Heard(), func(heard string) bool { return strings.Contains(heard, text) })
}

var planFile = regexp.MustCompile(`/[^\s"\\]*/plans/[\w-]+\.md`)

func (m *Model) respond(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	request := gjson.ParseBytes(body)
	step := m.next(request.Get("messages").Array())
	if step.Fail != 0 {
		writeFailure(w, step)
		return
	}
	stream := beginMessage(w, request.Get("model").String(), step)
	for waiting := step.Gate != ""; waiting; {
		select {
		case <-m.gate(step.Gate):
			waiting = false
		case <-time.After(time.Minute): // the CLI gives up on a response that stays silent
			stream.text("Still working on it.")
		case <-r.Context().Done():
			return
		}
	}
	stream.finish(step, planFile.Find(body))
}

// next walks back to the latest prompt with a trigger, counting the model's turns since.
func (m *Model) next(messages []gjson.Result) Step {
	m.mu.Lock()
	defer m.mu.Unlock()
	turns := 0
	var news []string
	defer func() { m.heard = append(m.heard, strings.Join(news, "\n")) }()
	for _, message := range slices.Backward(messages) {
		switch message.Get("role").String() {
		case "assistant":
			turns++
		case "user":
			if turns == 0 {
				news = append(news, textOf(message.Get("content"), true))
			}
			if script, found := m.triggered(textOf(message.Get("content"), false)); found {
				if turns < len(script.Steps) {
					return script.Steps[turns]
				}
				return Step{Text: "Done."}
			}
		}
	}
	return Step{Text: "Done."}
}

// triggered picks the trigger that stands last, since the CLI joins unanswered prompts.
func (m *Model) triggered(prompt string) (script Script, found bool) {
	last := 0
	for _, candidate := range m.scripts {
		if at := strings.LastIndex(prompt, candidate.Trigger); at >= last {
			script, found, last = candidate, true, at
		}
	}
	return script, found
}

func textOf(content gjson.Result, withResults bool) string {
	if !content.IsArray() {
		return content.String()
	}
	var parts []string
	for _, block := range content.Array() {
		if block.Get("type").String() == "tool_result" && withResults {
			parts = append(parts, textOf(block.Get("content"), false))
		} else {
			parts = append(parts, block.Get("text").String())
		}
	}
	return strings.Join(parts, "\n")
}
