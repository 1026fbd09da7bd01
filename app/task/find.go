package task

import (
	"fmt"
	"slices"
	"strings"

	"foredeck/app/api"
	"foredeck/app/text"
)

func (s *Service) stored(id string) (*record, error) {
	records, err := selectRecords(s.DB, `t.id = ?`, id)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, api.NotFound("there is no task with the id %q", id)
	}
	return records[0], nil
}

// views prefers the record in memory, which also knows the process and the branch.
func (s *Service) views(records ...*record) []api.Task {
	s.mu.Lock()
	defer s.mu.Unlock()
	tasks := make([]api.Task, len(records))
	for i, r := range records {
		if open := s.open[r.ID]; open != nil {
			r = open
		}
		tasks[i] = r.view(s.stuck)
	}
	return tasks
}

// Get returns one task, open or closed.
func (s *Service) Get(id string) (api.Task, error) {
	r, err := s.stored(id)
	if err != nil {
		return api.Task{}, err
	}
	return s.views(r)[0], nil
}

// All returns the open and closed tasks, oldest first.
func (s *Service) All() ([]api.Task, error) {
	records, err := selectRecords(s.DB, `TRUE`)
	return s.views(records...), err
}

// ways are the readings of a task reference, the most exact first.
var ways = []string{
	`t.id = ?1`,
	`(t.title = ?1 OR p.name || '/' || t.title = ?1)`,
	`(t.title = ?1 COLLATE NOCASE OR p.name || '/' || t.title = ?1 COLLATE NOCASE)`,
	`t.id >= ?1 AND t.id < ?1 || '~'`,
}

// Find resolves an id, a title, project/title or a unique id prefix. Open tasks hide closed ones.
func (s *Service) Find(ref string) (api.Task, error) {
	if ref = text.Line(ref, titleLimit+100); ref == "" {
		return api.Task{}, api.Invalid("name a task by its id or title")
	}
	for _, where := range ways {
		records, err := selectRecords(s.DB, where, ref)
		if err != nil {
			return api.Task{}, err
		}
		if open := slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return r.Status == api.Closed }); len(open) > 0 {
			records = open
		}
		switch tasks := s.views(records...); len(tasks) {
		case 0:
		case 1:
			return tasks[0], nil
		default:
			return api.Task{}, ambiguous(ref, tasks)
		}
	}
	return api.Task{}, api.NotFound("no task matches %q; `foredeck ls --all` lists them", ref)
}

func ambiguous(ref string, tasks []api.Task) error {
	const mostListed = 20
	var list strings.Builder
	for _, task := range tasks[max(0, len(tasks)-mostListed):] {
		fmt.Fprintf(&list, "\n  %s  %s/%s (%s)", task.ID, task.Project, task.Title, task.State)
	}
	return api.Conflict("%q matches %d tasks; name one by its id:%s", ref, len(tasks), list.String())
}
