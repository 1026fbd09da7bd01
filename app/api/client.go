package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// ErrNoBackend says that nothing answers on the socket.
var ErrNoBackend = errors.New("the backend is not running")

// Client calls the backend over its Unix socket. Refusals come back as a *Problem.
type Client struct {
	http   *http.Client
	header http.Header
}

// NewClient returns a client that sends header with every request.
func NewClient(socket string, header http.Header) *Client {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	return &Client{&http.Client{Transport: &http.Transport{DialContext: dial, DisableCompression: true}}, header}
}

const base = "http://foredeck/api"

// exchange makes a request, and has read take the body of a successful response, if there is one.
func (c *Client) exchange(ctx context.Context, method, path string, body any, read func(io.Reader) error) error {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, base+path, &payload)
	if err != nil {
		return err
	}
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		if op, ok := errors.AsType[*net.OpError](err); method != http.MethodGet && ctx.Err() == nil && (!ok || op.Op != "dial") {
			return fmt.Errorf("%w any more, and may or may not have carried this out first", ErrNoBackend)
		}
		return unreachable(ctx)
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode >= http.StatusBadRequest:
		return readProblem(response.StatusCode, response.Body)
	case response.StatusCode == http.StatusNoContent:
		return nil
	}
	return read(response.Body)
}

func call[T any](ctx context.Context, c *Client, method, path string, body any) (result T, err error) {
	err = c.exchange(ctx, method, path, body, func(r io.Reader) error { return json.NewDecoder(r).Decode(&result) })
	return result, err
}

func send(ctx context.Context, c *Client, method, path string, body any) error {
	_, err := call[struct{}](ctx, c, method, path, body)
	return err
}

func unreachable(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return ErrNoBackend
}

func readProblem(status int, body io.Reader) error {
	problem := &Problem{Status: status, Detail: fmt.Sprintf("the backend answered %d", status)}
	_ = json.NewDecoder(body).Decode(problem) // the status alone still says something
	return problem
}

func taskPath(id, action string) string { return "/tasks/" + url.PathEscape(id) + action }

func (c *Client) Status(ctx context.Context) (Status, error) {
	return call[Status](ctx, c, "GET", "/status", nil)
}

// Shutdown stops the backend. With all, it first ends every pane and the host.
func (c *Client) Shutdown(ctx context.Context, all bool) error {
	return send(ctx, c, "POST", "/shutdown?all="+strconv.FormatBool(all), nil)
}

// UpgradeHost replaces the pane host with the installed binary, keeping every pane.
func (c *Client) UpgradeHost(ctx context.Context) (Status, error) {
	return call[Status](ctx, c, "POST", "/host/upgrade", nil)
}

// Show asks the window to come forward.
func (c *Client) Show(ctx context.Context, show Show) error {
	return send(ctx, c, "POST", "/show", show)
}

func (c *Client) Doctor(ctx context.Context) ([]Check, error) {
	return call[[]Check](ctx, c, "GET", "/doctor", nil)
}

// NewAccess makes a token for the loopback API.
func (c *Client) NewAccess(ctx context.Context) (Access, error) {
	return call[Access](ctx, c, "POST", "/tokens", nil)
}

// NewLink makes a one-time link to the UI.
func (c *Client) NewLink(ctx context.Context) (Link, error) {
	return call[Link](ctx, c, "POST", "/links", nil)
}

// Settings lists the application's settings, or those of the project that holds dir.
func (c *Client) Settings(ctx context.Context, dir string) ([]Setting, error) {
	return call[[]Setting](ctx, c, "GET", "/settings?dir="+url.QueryEscape(dir), nil)
}

// Set changes a setting of the application, or of the project that holds dir. "" resets it.
func (c *Client) Set(ctx context.Context, dir, key, value string) (Setting, error) {
	return call[Setting](ctx, c, "PUT", "/settings/"+url.PathEscape(key)+"?dir="+url.QueryEscape(dir), Value{value})
}

// Projects lists all projects, or only the one that holds dir.
func (c *Client) Projects(ctx context.Context, dir string) ([]Project, error) {
	return call[[]Project](ctx, c, "GET", "/projects?dir="+url.QueryEscape(dir), nil)
}

func (c *Client) AddProject(ctx context.Context, dir string) (Project, error) {
	return call[Project](ctx, c, "POST", "/projects", NewProject{dir})
}

func (c *Client) RemoveProject(ctx context.Context, id string) error {
	return send(ctx, c, "DELETE", "/projects/"+url.PathEscape(id), nil)
}

// Tasks lists the open tasks, and with all the closed ones too.
func (c *Client) Tasks(ctx context.Context, all bool) ([]Task, error) {
	return call[[]Task](ctx, c, "GET", "/tasks?all="+strconv.FormatBool(all), nil)
}

// FindTask resolves an id, a unique id prefix, a title or project/title.
func (c *Client) FindTask(ctx context.Context, ref string) (Task, error) {
	return call[Task](ctx, c, "GET", "/tasks/find?ref="+url.QueryEscape(ref), nil)
}

func (c *Client) NewTask(ctx context.Context, task NewTask) (Task, error) {
	return call[Task](ctx, c, "POST", "/tasks", task)
}

func (c *Client) Rename(ctx context.Context, id, title string) (Task, error) {
	return call[Task](ctx, c, "PATCH", taskPath(id, ""), Rename{title})
}

// End stops a task's processes and closes it.
func (c *Client) End(ctx context.Context, id string) (Task, error) {
	return call[Task](ctx, c, "POST", taskPath(id, "/end"), nil)
}

// EndAndRemove ends a task and removes its worktree, with discard even if that has unmerged work.
func (c *Client) EndAndRemove(ctx context.Context, id string, discard bool) (Task, error) {
	return call[Task](ctx, c, "POST", taskPath(id, "/end?remove=true&discard="+strconv.FormatBool(discard)), nil)
}

// Interrupt stops the turn, if one is running.
func (c *Client) Interrupt(ctx context.Context, id string) (Task, error) {
	return call[Task](ctx, c, "POST", taskPath(id, "/interrupt"), nil)
}

// Keys writes bytes to the task's pane, as if typed.
func (c *Client) Keys(ctx context.Context, id string, keys []byte) error {
	return send(ctx, c, "POST", taskPath(id, "/keys"), Keys{keys})
}

// WriteScreen copies a task's screen, as lines of text, to w.
func (c *Client) WriteScreen(ctx context.Context, w io.Writer, id string, history, ansi bool) error {
	return c.exchange(ctx, "GET", taskPath(id, fmt.Sprintf("/screen?history=%t&ansi=%t", history, ansi)), nil, func(r io.Reader) error {
		_, err := io.Copy(w, r)
		return err
	})
}

func (c *Client) Screen(ctx context.Context, id string, history, ansi bool) (Screen, error) {
	var text strings.Builder
	err := c.WriteScreen(ctx, &text, id, history, ansi)
	return Screen{text.String()}, err
}

// Events returns a task's timeline, oldest first.
func (c *Client) Events(ctx context.Context, id string) ([]Event, error) {
	return call[[]Event](ctx, c, "GET", taskPath(id, "/events"), nil)
}

// Asks lists the pending asks, oldest first.
func (c *Client) Asks(ctx context.Context) ([]Ask, error) {
	return call[[]Ask](ctx, c, "GET", "/asks", nil)
}

// Ask returns a pending ask. A settled one is refused with who settled it.
func (c *Client) Ask(ctx context.Context, id string) (Ask, error) {
	return call[Ask](ctx, c, "GET", "/asks/"+url.PathEscape(id), nil)
}

// Answer settles an ask, and returns it as it was.
func (c *Client) Answer(ctx context.Context, id string, answer Answer) (Ask, error) {
	return call[Ask](ctx, c, "POST", "/asks/"+url.PathEscape(id)+"/answer", answer)
}
