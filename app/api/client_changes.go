package api

import (
	"context"
	"net/url"
	"strconv"
)

func (s Span) query(paths []string) string {
	return "?" + url.Values{"task": {s.Task}, "uncommitted": {strconv.FormatBool(s.Uncommitted)}, "path": paths}.Encode()
}

func (c *Client) Changes(ctx context.Context, project, checkout string, span Span) (Changes, error) {
	return call[Changes](ctx, c, "GET", checkoutPath(project, checkout, "/changes"+span.query(nil)), nil)
}

// Diff compares the changed files at or under some paths, or with none, all of them.
func (c *Client) Diff(ctx context.Context, project, checkout string, span Span, paths []string) ([]FileDiff, error) {
	return call[[]FileDiff](ctx, c, "GET", checkoutPath(project, checkout, "/diff"+span.query(paths)), nil)
}

// Commit stops a slow hook when ctx ends.
func (c *Client) Commit(ctx context.Context, project, checkout string, commit NewCommit) (Outcome, error) {
	return call[Outcome](ctx, c, "POST", checkoutPath(project, checkout, "/commit"), commit)
}

func filePath(project, route, checkout, path string) string {
	return projectPath(project, route+"?"+url.Values{"checkout": {checkout}, "path": {path}}.Encode())
}

// File reads a file or folder of a checkout or, with none, of the project's own folder.
func (c *Client) File(ctx context.Context, project, checkout, path string) (File, error) {
	return call[File](ctx, c, "GET", filePath(project, "/file", checkout, path), nil)
}

func (c *Client) Content(ctx context.Context, project, checkout, path string) (Content, error) {
	return call[Content](ctx, c, "GET", filePath(project, "/content", checkout, path), nil)
}
