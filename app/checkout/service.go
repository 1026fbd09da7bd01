// Package checkout shows a project's working trees and lands their work. Git is the truth:
// what is kept here is a cache of it, and every change starts from a fresh reading.
package checkout

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"github.com/jmoiron/sqlx"
	"golang.org/x/sync/semaphore"

	"foredeck/app/api"
	"foredeck/app/git"
	"foredeck/app/home"
	"foredeck/app/project"
	"foredeck/app/settings"
)

// Forge is the host of a repository's remote.
type Forge interface {
	// Propose pushes a branch and opens a pull request, or finds the page that does.
	Propose(ctx context.Context, tree git.Tree, remote, branch, base, message string) (api.Outcome, error)
	// PullRequest returns a branch's newest pull request, or nil if none can be found.
	PullRequest(ctx context.Context, tree git.Tree, remote, branch string) (*api.PullRequest, error)
}

// Deps is what the service works with.
type Deps struct {
	DB       *sqlx.DB
	Git      git.Git
	Forge    Forge
	Projects *project.Store
	Settings *settings.Store
	Home     home.Dir
	// Tasks lists the open tasks.
	Tasks   func() []api.Task
	Publish func(api.Repository)
}

// Service holds one repo for each project that has been asked about.
type Service struct {
	Deps
	ctx context.Context // operations outlive the request that began them

	mu      sync.Mutex
	repos   map[string]*repo
	viewers map[any]api.Presence
}

// repo is one project's repository.
type repo struct {
	*Service
	project api.Project
	git     git.Tree // in the main checkout

	recovered sync.Once
	reading   sync.Mutex          // one refresh at a time
	naming    sync.Mutex          // one choice of a free name at a time
	landing   *semaphore.Weighted // one move of the default branch at a time
	radar     radar               // belongs to the refresh

	state     sync.Mutex // guards what follows
	survey    survey
	busy      map[string]*operation // by path
	claims    map[string]int        // tasks that are starting, by path
	queue     []api.QueueItem
	queueRuns bool
	pulls     map[string]*api.PullRequest // by branch
	published api.Repository
	watch     watchState
}

// New returns a service that runs until ctx ends. It starts no git until it is asked something.
func New(ctx context.Context, deps Deps) *Service {
	return &Service{Deps: deps, ctx: ctx, repos: map[string]*repo{}, viewers: map[any]api.Presence{}}
}

// ID names the checkout at a path.
func ID(path string) string {
	sum := sha256.Sum256([]byte(path))
	return hex.EncodeToString(sum[:6])
}

func (s *Service) repoOf(project api.Project) *repo {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.repos[project.ID] == nil {
		s.repos[project.ID] = &repo{
			Service: s, project: project, git: s.Git.In(project.Dir), landing: semaphore.NewWeighted(1),
			busy: map[string]*operation{}, claims: map[string]int{}, pulls: map[string]*api.PullRequest{},
		}
	}
	return s.repos[project.ID]
}

// open returns a project's repo once whatever the last backend left unfinished there is dealt with.
func (s *Service) open(projectID string) (*repo, error) {
	project, err := s.Projects.Get(projectID)
	if err != nil {
		return nil, err
	}
	r := s.repoOf(project)
	r.recovered.Do(r.recover)
	return r, nil
}

// Repository reads a project's checkouts, and waits for their true counts.
func (s *Service) Repository(ctx context.Context, projectID string) (api.Repository, error) {
	r, err := s.open(projectID)
	if err != nil {
		return api.Repository{}, err
	}
	if err := r.refresh(ctx, reading{trees: every}); err != nil {
		return api.Repository{}, err
	}
	return r.publish(), nil
}

// Location is a checkout as other features need it.
type Location struct {
	api.Checkout
	Git git.Tree
	git.Layout
	// DefaultTip is the default branch's commit, or "" if it has none.
	DefaultTip string
	// RemoteTip is the same on the remote, as last fetched.
	RemoteTip string
}

// Locate finds a checkout by its id, name, branch or path, as it is now.
func (s *Service) Locate(ctx context.Context, projectID, ref string) (Location, error) {
	r, err := s.open(projectID)
	if err != nil {
		return Location{}, err
	}
	now, t, err := r.find(ctx, ref, false)
	if err != nil {
		return Location{}, err
	}
	layout := git.Layout{Top: t.Path, GitDir: t.GitDir, CommonDir: now.layout.CommonDir}
	return Location{r.describe(now, t), r.git.At(t.Path), layout, now.trunk.tip, now.trunk.remoteTip}, nil
}

func (r *repo) setting(key string) string {
	setting, _ := r.Settings.Get(r.project.ID, key) // the keys are ours, and a failing database shows elsewhere
	return setting.Value
}
