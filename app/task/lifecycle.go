package task

import (
	"context"
	"errors"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/conversation"
	"foredeck/app/store"
	"foredeck/app/text"
	"foredeck/ptyhost"
)

// Create starts a task. If its program cannot start, nothing of it remains.
func (s *Service) Create(ctx context.Context, request api.NewTask, source string) (api.Task, error) {
	request, err := s.Programs.Check(request)
	if err != nil {
		return api.Task{}, err
	}
	project, err := s.Projects.Add(ctx, request.Dir)
	if err != nil {
		return api.Task{}, err
	}
	r := newRecord(request, project)
	spec, warning, err := s.Programs.Spec(request, project, r.ID)
	if err != nil {
		return api.Task{}, err
	}
	spec.ID = r.Pane

	// The task is stored first, so that no crash leaves an agent that nobody knows of.
	s.mu.Lock()
	err = s.commit(func(c *change) {
		c.tasks[r.ID] = r
		c.check(r.insert(c.tx, request.Prompt))
		c.note(r.ID, "task", source, "Started in "+r.Dir)
		if warning != "" {
			c.note(r.ID, "note", conversation.SourceForedeck, warning)
		}
	})
	s.mu.Unlock()
	if err != nil {
		return api.Task{}, err
	}
	ctx = context.WithoutCancel(ctx)
	pane, err := s.Host.Spawn(ctx, spec)
	if err != nil {
		return api.Task{}, errors.Join(api.Invalid("the task did not start: %v", err), s.discard(r))
	}
	branch := text.Line(s.Branch(ctx, r.Dir), titleLimit)

	s.mu.Lock()
	defer s.mu.Unlock()
	c := &change{s: s, tasks: map[string]*record{}}
	r = c.task(r.ID)
	r.launching, r.pid, r.branch = false, pane.PID, branch
	c.adopt()
	return r.view(), nil
}

func newRecord(request api.NewTask, project api.Project) *record {
	now := time.Now()
	r := &record{
		ID: store.NewID(), ProjectID: project.ID, Project: project.Name, Title: "New task", Status: api.Open,
		Conversation: store.NewID(), Agent: request.Agent, Dir: project.Dir, Pane: store.NewID(),
		State:     conversation.NewAgent(now, request.Prompt != ""),
		CreatedAt: now.UnixMilli(), Since: now.UnixMilli(), launching: true,
	}
	if request.Agent == api.Shell {
		r.Title, r.State = "Shell", conversation.NewTerminal()
	}
	r.setTitle(request.Prompt+strings.Join(request.Command, " "), titledByPrompt)
	r.setTitle(request.Title, titledByPerson)
	return r
}

func (s *Service) discard(r *record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, r.ID)
	delete(s.byPane, r.Pane)
	_, err := s.DB.Exec(`DELETE FROM tasks WHERE id = ?`, r.ID)
	return err
}

// Rename gives a task a title that its agent will leave alone.
func (s *Service) Rename(id, title, source string) (api.Task, error) {
	if strings.TrimSpace(title) == "" {
		return api.Task{}, api.Invalid("a title cannot be empty")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.openRecord(id); err != nil {
		return api.Task{}, err
	}
	err := s.commit(func(c *change) {
		c.task(id).setTitle(title, titledByPerson)
		c.note(id, "task", source, "Renamed to “"+c.task(id).Title+"”")
	})
	return s.open[id].view(), err
}

// End closes a task and returns once its processes are gone. Ending it again does no harm.
func (s *Service) End(ctx context.Context, id, source string) (api.Task, error) {
	if err := s.close(id, source); err != nil {
		return api.Task{}, err
	}
	r, err := s.stored(id)
	if err != nil {
		return api.Task{}, err
	}
	return r.view(), s.endPane(context.WithoutCancel(ctx), r.Pane)
}

func (s *Service) close(id, source string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.open[id]; r == nil || r.launching {
		return nil
	}
	return s.commit(func(c *change) {
		c.note(id, "task", source, "Closed")
		c.signal(id, conversation.Exited{Reason: "Ended with its task"})
		c.task(id).Status = api.Closed
	})
}

func (s *Service) endPane(ctx context.Context, pane string) error {
	if err := s.Host.End(ctx, pane); !errors.Is(err, ptyhost.ErrNoPane) {
		return err
	}
	return nil
}
