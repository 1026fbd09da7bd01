// Package project keeps the folders that tasks run in.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/jmoiron/sqlx"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/home"
	"foredeck/app/store"
	"foredeck/app/text"
)

// Store holds the projects.
type Store struct {
	db      *sqlx.DB
	changed func([]api.Project)

	mu   sync.Mutex
	list []api.Project
}

// New returns a store that gives changed all projects, now and after each change.
func New(db *sqlx.DB, changed func([]api.Project)) (*Store, error) {
	s := &Store{db: db, changed: changed}
	return s, s.reload()
}

func (s *Store) reload() error {
	list := []api.Project{}
	if err := s.db.Select(&list, `SELECT id, name, dir FROM projects WHERE NOT removed ORDER BY rowid`); err != nil {
		return err
	}
	s.list = list
	s.changed(list)
	return nil
}

// List returns the projects in the order in which they were added.
func (s *Store) List() []api.Project {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list
}

// Holding returns the innermost project that holds dir, which need not exist any more.
func (s *Store) Holding(dir string) (api.Project, error) {
	if resolved, err := Resolve(dir); err == nil {
		dir = resolved
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	best, _ := at(s.list, s.rootOf(dir))
	for _, project := range s.list {
		if rel, err := filepath.Rel(project.Dir, dir); err == nil && filepath.IsLocal(rel) && len(project.Dir) > len(best.Dir) {
			best = project
		}
	}
	if best.ID == "" {
		return best, api.NotFound("%q is not in a project; add it with `foredeck project add`", dir)
	}
	return best, nil
}

// Add returns the project of dir, adding it if it is new. Inside a git repository that is the repository.
func (s *Store) Add(dir string) (api.Project, error) {
	dir, err := Resolve(dir)
	if err != nil {
		return api.Project{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := at(s.list, dir); !known {
		dir = s.rootOf(dir)
	}
	if project, found := at(s.list, dir); found {
		return project, nil
	}
	_, err = s.db.Exec(`INSERT INTO projects (id, name, dir) VALUES (?, ?, ?)
		ON CONFLICT (dir) DO UPDATE SET removed = 0, name = excluded.name`, store.NewID(), s.freeName(dir), dir)
	if err == nil {
		err = s.reload()
	}
	project, _ := at(s.list, dir)
	return project, err
}

// rootOf returns the folder that stands for dir's repository, of which any worktree is a part.
func (s *Store) rootOf(dir string) string {
	layout, found := git.LayoutOf(dir)
	// A repository of dot files at the top of the home folder does not make all of it one project.
	if !found || layout.Top == os.Getenv("HOME") {
		return dir
	}
	for _, project := range s.list {
		if known, _ := git.LayoutAt(project.Dir); known.CommonDir == layout.CommonDir {
			return project.Dir
		}
	}
	return layout.MainTop()
}

// Get returns a project by its id.
func (s *Store) Get(id string) (api.Project, error) {
	for _, project := range s.List() {
		if project.ID == id {
			return project, nil
		}
	}
	return api.Project{}, api.NotFound("there is no project %q", id)
}

func at(list []api.Project, dir string) (api.Project, bool) {
	if i := slices.IndexFunc(list, func(project api.Project) bool { return project.Dir == dir }); i >= 0 {
		return list[i], true
	}
	return api.Project{}, false
}

func (s *Store) freeName(dir string) string {
	base := text.Line(filepath.Base(dir), 80)
	name := base
	for n := 2; slices.ContainsFunc(s.list, func(project api.Project) bool { return project.Name == name }); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

// Remove takes a project off the list. Its folder and its closed tasks stay.
func (s *Store) Remove(id string) error {
	project, err := s.Get(id)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var open int
	if err := s.db.Get(&open, `SELECT count(*) FROM tasks WHERE project_id = ? AND status <> 'closed'`, id); err != nil {
		return err
	}
	if open > 0 {
		return api.Conflict("%s has %s; end each one first", project.Name, text.Count(open, "open task"))
	}
	if _, err := s.db.Exec(`UPDATE projects SET removed = 1 WHERE id = ?`, id); err != nil {
		return err
	}
	return s.reload()
}

// Resolve checks that dir is a folder, and gives its real path. It understands a leading ~.
func Resolve(dir string) (string, error) {
	if dir == "~" || strings.HasPrefix(dir, "~/") {
		dir = os.Getenv("HOME") + dir[1:]
	}
	if !filepath.IsAbs(dir) {
		return "", api.Invalid("%q is not an absolute path", dir)
	}
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", api.Invalid("the folder %q does not exist", dir)
	case err != nil:
		return "", api.Invalid("the folder %q cannot be opened: %v", dir, errors.Unwrap(err))
	case !info.IsDir():
		return "", api.Invalid("%q is a file, not a folder", dir)
	}
	return home.RealPath(dir)
}
