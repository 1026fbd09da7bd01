package task

import (
	"encoding/json"
	"time"

	"github.com/jmoiron/sqlx"

	"foredeck/app/api"
	"foredeck/app/checkout"
	"foredeck/app/conversation"
	"foredeck/app/text"
)

// Who gave a task its title. A title yields only to a higher one, or to its own author.
const (
	titledByNobody = iota
	titledByPrompt
	titledByAgent
	titledByPerson
)

// record is a task with its conversation.
type record struct {
	ID        string
	ProjectID string `db:"project_id"`
	Project   string
	Root      string // the project's main checkout
	Port      int
	Title     string
	TitledBy  int `db:"titled_by"`
	Status    string
	CreatedAt int64 `db:"created_at"`

	Conversation string
	Agent        string
	Dir          string
	Base         string
	Pane         string
	State        conversation.State `db:"-"`
	Since        int64

	// The host and git are the truth about these, so they are not stored.
	pid    int
	branch string
	// launching hides a task whose pane may yet fail to start.
	launching bool
}

func (r *record) view(stuck error) api.Task {
	view, busy := r.State.View(), r.State.Busy()
	if stuck != nil && view.State != api.Ended {
		view, busy = conversation.Unknown(text.Capital(stuck.Error())), !r.State.Plain
	}
	task := api.Task{
		ID: r.ID, Title: r.Title, Project: r.Project, ProjectID: r.ProjectID, Status: r.Status, Agent: r.Agent,
		State: view.State, Label: view.Label, Urgency: view.Urgency, Detail: view.Detail, Missing: view.Missing,
		Dir: r.Dir, Branch: r.branch, AgentSession: r.State.Session, FinishedAt: view.FinishedAt, Progress: view.Progress,
		Checkout: checkout.ID(r.Dir), Worktree: r.Dir != r.Root, Base: r.Base, Ports: r.ports(), Busy: busy,
		Since: time.UnixMilli(r.Since), CreatedAt: time.UnixMilli(r.CreatedAt),
		Conversations: []api.Conversation{{ID: r.Conversation, Agent: r.Agent, State: view.State, Current: true, Pane: r.Pane}},
	}
	if r.State.Exit == nil {
		task.PID = r.pid
	}
	if r.Status == api.Closed {
		task.Urgency = 0
	}
	return task
}

func selectRecords(db *sqlx.DB, where string, args ...any) ([]*record, error) {
	var rows []struct {
		record
		StateJSON []byte `db:"state_json"`
	}
	err := db.Select(&rows, `
		SELECT t.id, t.project_id, p.name AS project, p.dir AS root, t.port, t.title, t.titled_by, t.status, t.created_at,
		       c.id AS conversation, c.agent, c.dir, c.base, c.pane, c.state AS state_json, c.since
		FROM tasks t JOIN projects p ON p.id = t.project_id JOIN conversations c ON c.task_id = t.id
		WHERE `+where+` ORDER BY t.created_at, t.id`, args...)
	if err != nil {
		return nil, err
	}
	records := make([]*record, len(rows))
	for i := range rows {
		records[i] = &rows[i].record
		if err := json.Unmarshal(rows[i].StateJSON, &records[i].State); err != nil {
			return nil, err
		}
	}
	return records, nil
}

func (r *record) insert(tx *sqlx.Tx, brief string) error {
	_, err := tx.Exec(`INSERT INTO tasks (id, project_id, title, titled_by, brief, status, created_at, port) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		r.ID, r.ProjectID, r.Title, r.TitledBy, brief, r.Status, r.CreatedAt, r.Port)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO conversations (id, task_id, agent, dir, pane, state, since) VALUES (?, ?, ?, ?, ?, '{}', ?)`,
		r.Conversation, r.ID, r.Agent, r.Dir, r.Pane, r.Since)
	return err
}

// save writes what can differ from the previous record, which is nil for a new task.
func (r *record) save(tx *sqlx.Tx, previous *record) error {
	if previous != nil && (previous.Title != r.Title || previous.TitledBy != r.TitledBy || previous.Status != r.Status) {
		if _, err := tx.Exec(`UPDATE tasks SET title = ?, titled_by = ?, status = ? WHERE id = ?`, r.Title, r.TitledBy, r.Status, r.ID); err != nil {
			return err
		}
	}
	state, err := json.Marshal(r.State)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE conversations SET state = ?, since = ?, dir = ?, base = ? WHERE id = ?`, string(state), r.Since, r.Dir, r.Base, r.Conversation)
	return err
}
