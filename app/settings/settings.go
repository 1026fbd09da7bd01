// Package settings stores the few choices that a user can make, for the application or a project.
package settings

import (
	"cmp"
	"strings"

	"github.com/jmoiron/sqlx"

	"foredeck/app/agent"
	"foredeck/app/api"
)

// Store holds the settings. Its methods take a project's id, or "" for the application.
type Store struct {
	db      *sqlx.DB
	keys    []key
	changed func(map[string]string)
}

// New returns a store that gives changed the application's settings, now and after each change.
func New(db *sqlx.DB, agents []agent.Info, changed func(map[string]string)) (*Store, error) {
	s := &Store{db, keysFor(agents), changed}
	return s, s.publish()
}

func (s *Store) publish() error {
	list, err := s.List("")
	values := map[string]string{}
	for _, setting := range list {
		values[setting.Key] = setting.Value
	}
	s.changed(values)
	return err
}

// List returns every setting with the value in force: the project's, the application's or the default.
func (s *Store) List(project string) ([]api.Setting, error) {
	var rows []struct{ Key, Value string }
	err := s.db.Select(&rows, `SELECT key, value FROM settings WHERE project_id IN ('', ?) ORDER BY project_id`, project)
	stored := map[string]string{}
	for _, row := range rows {
		stored[row.Key] = row.Value
	}
	var list []api.Setting
	for _, key := range s.keys {
		list = append(list, api.Setting{Key: key.name, Value: cmp.Or(stored[key.name], key.initial), Help: key.help, PerProject: key.perProject, Choices: key.choices})
	}
	return list, err
}

// Get returns one setting.
func (s *Store) Get(project, name string) (api.Setting, error) {
	index, err := s.find(name)
	if err != nil {
		return api.Setting{}, err
	}
	list, err := s.List(project)
	return list[index], err
}

func (s *Store) find(name string) (int, error) {
	var names []string
	for i, key := range s.keys {
		if key.name == name {
			return i, nil
		}
		names = append(names, key.name)
	}
	return 0, api.NotFound("there is no setting %q; the settings are %s", name, strings.Join(names, ", "))
}

// Set stores a value. An empty one restores the default.
func (s *Store) Set(project, name, value string) (api.Setting, error) {
	index, err := s.find(name)
	if err != nil {
		return api.Setting{}, err
	}
	value = strings.ReplaceAll(value, "\r\n", "\n") // a shell would take a pasted script's carriage returns as text
	switch key := s.keys[index]; {
	case project != "" && !key.perProject:
		err = api.Invalid("%s belongs to the application and cannot be set for one project", name)
	case value == "":
		_, err = s.db.Exec(`DELETE FROM settings WHERE project_id = ? AND key = ?`, project, name)
	case !key.valid(value):
		err = api.Invalid("%s takes %s, not %q", name, key.expects, value)
	default:
		_, err = s.db.Exec(`REPLACE INTO settings (project_id, key, value) VALUES (?, ?, ?)`, project, name, value)
	}
	if err == nil {
		err = s.publish()
	}
	if err != nil {
		return api.Setting{}, err
	}
	return s.Get(project, name)
}
