package task

import (
	"time"

	"foredeck/app/api"
	"foredeck/app/conversation"
	"foredeck/app/text"
)

func (c *change) log(task string, at time.Time, line conversation.Log) {
	_, err := c.tx.Exec(`INSERT INTO events (task_id, at, kind, source, text) VALUES (?, ?, ?, ?, ?)`,
		task, at.UnixMilli(), line.Kind, line.Source, line.Text)
	c.check(err)
}

// note logs something that happened just now.
func (c *change) note(task, kind, source, message string) {
	c.log(task, time.Now(), conversation.Log{Kind: kind, Source: source, Text: text.Visible(message)})
}

// Events returns a task's timeline, oldest first.
func (s *Service) Events(id string) ([]api.Event, error) {
	if _, err := s.stored(id); err != nil {
		return nil, err
	}
	rows, err := s.DB.Query(`SELECT at, kind, source, text FROM events WHERE task_id = ? ORDER BY id`, id)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	events := []api.Event{}
	for rows.Next() {
		var event api.Event
		var at int64
		if err := rows.Scan(&at, &event.Kind, &event.Source, &event.Text); err != nil {
			return nil, err
		}
		event.At = time.UnixMilli(at)
		events = append(events, event)
	}
	return events, rows.Err()
}
