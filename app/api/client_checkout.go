package api

import (
	"context"
	"net/url"
	"strconv"
)

// In these calls, project is a project's id, and checkout a checkout's id, name, branch or path.

func projectPath(project, action string) string {
	return "/projects/" + url.PathEscape(project) + action
}

func checkoutPath(project, checkout, action string) string {
	return projectPath(project, "/checkouts/"+url.PathEscape(checkout)+action)
}

// Repository reads a project's checkouts, and waits for their true counts.
func (c *Client) Repository(ctx context.Context, project string) (Repository, error) {
	return call[Repository](ctx, c, "GET", projectPath(project, "/repository"), nil)
}

func (c *Client) Checkout(ctx context.Context, project, checkout string) (Checkout, error) {
	return call[Checkout](ctx, c, "GET", checkoutPath(project, checkout, ""), nil)
}

func (c *Client) NewCheckout(ctx context.Context, project string, request NewCheckout) (Checkout, error) {
	return call[Checkout](ctx, c, "POST", projectPath(project, "/checkouts"), request)
}

// Restore brings back saved work, named by its id or its old name or branch.
func (c *Client) Restore(ctx context.Context, project, saved string) (Checkout, error) {
	return call[Checkout](ctx, c, "POST", projectPath(project, "/saved/"+url.PathEscape(saved)+"/restore"), nil)
}

func (c *Client) UndoMerge(ctx context.Context, project string) (Outcome, error) {
	return call[Outcome](ctx, c, "POST", projectPath(project, "/undo-merge"), nil)
}

// Enqueue adds to the merge queue and returns. The watch stream tells how it goes.
func (c *Client) Enqueue(ctx context.Context, project string, request NewQueue) (Repository, error) {
	return call[Repository](ctx, c, "POST", projectPath(project, "/queue"), request)
}

func (c *Client) ClearQueue(ctx context.Context, project string) error {
	return send(ctx, c, "DELETE", projectPath(project, "/queue"), nil)
}

func (c *Client) UpdateCheckout(ctx context.Context, project, checkout string) (Outcome, error) {
	return call[Outcome](ctx, c, "POST", checkoutPath(project, checkout, "/update"), nil)
}

func (c *Client) ContinueCheckout(ctx context.Context, project, checkout string) (Outcome, error) {
	return call[Outcome](ctx, c, "POST", checkoutPath(project, checkout, "/continue"), nil)
}

func (c *Client) AbortCheckout(ctx context.Context, project, checkout string) (Outcome, error) {
	return call[Outcome](ctx, c, "POST", checkoutPath(project, checkout, "/abort"), nil)
}

// ResolveCheckout starts an agent on a checkout's conflict.
func (c *Client) ResolveCheckout(ctx context.Context, project, checkout string) (Task, error) {
	return call[Task](ctx, c, "POST", checkoutPath(project, checkout, "/resolve"), nil)
}

func (c *Client) MergeCheckout(ctx context.Context, project, checkout string, merge Merge) (Outcome, error) {
	return call[Outcome](ctx, c, "POST", checkoutPath(project, checkout, "/merge"), merge)
}

// CancelCheckout stops the hook or script that a checkout's operation waits for.
func (c *Client) CancelCheckout(ctx context.Context, project, checkout string) error {
	return send(ctx, c, "POST", checkoutPath(project, checkout, "/cancel"), nil)
}

func (c *Client) Removal(ctx context.Context, project, checkout string) (Removal, error) {
	return call[Removal](ctx, c, "GET", checkoutPath(project, checkout, "/removal"), nil)
}

func (c *Client) RemoveCheckout(ctx context.Context, project, checkout string, discard bool) (Outcome, error) {
	return call[Outcome](ctx, c, "DELETE", checkoutPath(project, checkout, "?discard="+strconv.FormatBool(discard)), nil)
}
