package task

import (
	"context"
	"errors"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/conversation"
	"foredeck/app/program"
	"foredeck/app/settings"
	"foredeck/app/store"
	"foredeck/ptyhost"
)

// Create starts a task. If its program cannot start, nothing of it remains.
func (s *Service) Create(ctx context.Context, request api.NewTask, source string) (api.Task, error) {
	request, err := s.Programs.Check(request)
	if err != nil {
		return api.Task{}, err
	}
	project, err := s.Projects.Add(request.Dir)
	if err != nil {
		return api.Task{}, err
	}
	r := newRecord(request, project)
	place, settle, err := s.Checkouts.Place(ctx, project, request, r.Title)
	if err != nil {
		return api.Task{}, err
	}
	if r.Dir = place.Dir; place.Setup != "" {
		r.State = r.State.AfterSetup()
	}
	task, err := s.launch(context.WithoutCancel(ctx), r, request, place, source)
	settle(err == nil)
	return task, err
}

func (s *Service) launch(ctx context.Context, r *record, request api.NewTask, place program.Place, source string) (api.Task, error) {
	// The task is stored first, so that no crash leaves an agent that nobody knows of.
	r.branch, r.Base = s.head(r.Dir)
	r.State.Given = r.Title
	s.mu.Lock()
	r.Port = s.freePort(r.ProjectID)
	err := s.commit(func(c *change) {
		c.tasks[r.ID] = r
		c.check(r.insert(c.tx, request.Prompt))
		c.note(r.ID, "task", source, "Started in "+r.Dir)
	})
	s.mu.Unlock()
	if err != nil {
		return api.Task{}, err
	}
	spec, warnings, err := s.Programs.Spec(request, program.Task{ID: r.ID, Title: r.Title, Project: r.ProjectID, Ports: r.ports()}, place)
	if err != nil {
		return api.Task{}, errors.Join(err, s.discard(r))
	}
	if spec.ID = r.Pane; r.Port == 0 {
		warnings = append(warnings, "Started without ports of its own: none is free in "+settings.Ports)
	}
	pane, err := s.Host.Spawn(ctx, spec)
	if err != nil {
		return api.Task{}, errors.Join(api.Invalid("the task did not start: %v", err), s.discard(r))
	}

	task, err := s.reveal(r, pane.PID, warnings)
	if err != nil {
		return api.Task{}, errors.Join(err, s.endPane(ctx, r.Pane), s.discard(r))
	}
	return task, nil
}

func (s *Service) reveal(r *record, pid int, warnings []string) (api.Task, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.commit(func(c *change) {
		c.task(r.ID).launching, c.task(r.ID).pid = false, pid
		for _, warning := range warnings {
			c.note(r.ID, "note", conversation.SourceForedeck, warning)
		}
	})
	return s.open[r.ID].view(s.stuck), err
}

func newRecord(request api.NewTask, project api.Project) *record {
	now := time.Now()
	r := &record{
		ID: store.NewID(), ProjectID: project.ID, Project: project.Name, Root: project.Dir, Title: "New task", Status: api.Open,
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
	return s.open[id].view(s.stuck), err
}

// End closes a task and returns once its processes are gone. Ending it again does no harm.
func (s *Service) End(ctx context.Context, id string, how api.EndTask, source string) (api.Task, error) {
	task, err := s.Get(id)
	if err != nil {
		return task, err
	}
	end := func() error {
		// The processes stop even if nothing can be stored, since they may be what fills the disk.
		return errors.Join(s.close(id, source), s.endPane(context.WithoutCancel(ctx), task.Conversations[0].Pane))
	}
	if task.Status == api.Closed && how == (api.EndTask{}) {
		return task, end()
	}
	err = s.Checkouts.Leave(ctx, task, how, end, func(note string) {
		s.mu.Lock()
		defer s.mu.Unlock()
		_ = s.commit(func(c *change) { c.note(id, "note", conversation.SourceForedeck, note) }) // the task has ended all the same
	})
	if err != nil {
		return task, err
	}
	return s.Get(id)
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
