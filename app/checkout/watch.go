package checkout

import (
	"context"
	"slices"
	"time"

	"foredeck/app/api"
	"foredeck/app/git"
)

// A repository is kept fresh only while somebody looks at it or an agent works in it. Watching
// files would cost a descriptor each on macOS, so fingerprints are polled, which starts no git.
const (
	pollEvery = 400 * time.Millisecond
	// Checkouts that are not on show, and in which no agent works, change rarely.
	// They are looked at one by one, so that none holds up the one on show.
	sweepEvery = 15 * time.Second
	pullsEvery = time.Minute
)

type watchState struct {
	running bool
	nudge   chan struct{}
	touched map[string]bool      // paths
	sweptAt map[string]time.Time // by path
	pullAt  time.Time
}

// Look records what one viewer shows, in place of what it showed before.
func (s *Service) Look(viewer any, presence api.Presence) {
	s.mu.Lock()
	previous := s.viewers[viewer]
	if s.viewers[viewer] = presence; presence.Project == "" {
		delete(s.viewers, viewer)
	}
	s.mu.Unlock()
	if project, err := s.Projects.Get(presence.Project); err == nil && (previous.Project != presence.Project || previous.Checkout != presence.Checkout) {
		s.repoOf(project).wake(func(watch *watchState) {
			if previous.Project != presence.Project {
				watch.sweptAt = nil
			}
			select {
			case watch.nudge <- struct{}{}:
			default:
			}
		})
	}
}

// Touch says that an agent may have changed a checkout. It returns at once.
func (s *Service) Touch(projectID, dir string) {
	if project, err := s.Projects.Get(projectID); err == nil {
		s.repoOf(project).wake(func(watch *watchState) { watch.touched[dir] = true })
	}
}

// TasksChanged brings the rows of these tasks' projects up to date. It returns at once.
func (s *Service) TasksChanged(tasks []api.Task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := map[*repo]bool{}
	for _, task := range tasks {
		changed[s.repos[task.ProjectID]] = true
	}
	for r := range changed {
		if r != nil {
			go r.publish()
		}
	}
}

// onShow returns the ids of the checkouts that viewers show, or nil if nobody looks at the project.
func (r *repo) onShow() (checkouts map[string]bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, presence := range r.viewers {
		if presence.Project == r.project.ID {
			if checkouts == nil {
				checkouts = map[string]bool{}
			}
			checkouts[presence.Checkout] = true
		}
	}
	return checkouts
}

func (r *repo) wake(edit func(*watchState)) {
	r.state.Lock()
	defer r.state.Unlock()
	if r.watch.nudge == nil {
		r.watch.nudge, r.watch.touched = make(chan struct{}, 1), map[string]bool{}
	}
	if edit(&r.watch); !r.watch.running {
		r.watch.running = true
		go r.poll()
	}
}

func (r *repo) poll() {
	r.recovered.Do(r.recover)
	for {
		trees, wanted := r.due()
		if !wanted {
			return
		}
		began := time.Now()
		if r.refresh(r.ctx, reading{trees: trees}) != nil {
			return
		}
		r.pollPulls()
		// A large repository is looked at less often, so that it never takes more than half a core.
		select {
		case <-time.After(max(pollEvery, time.Since(began))):
		case <-r.watch.nudge:
		case <-r.ctx.Done():
			return
		}
	}
}

// due picks the checkouts to look at, or stops the polling if there is no reason left for it.
func (r *repo) due() (trees func(tree) bool, wanted bool) {
	r.state.Lock()
	defer r.state.Unlock()
	onShow, touched, trunk := r.onShow(), r.watch.touched, r.survey.trunk.name
	r.watch.touched = map[string]bool{}
	if r.watch.running = onShow != nil || len(touched) > 0; !r.watch.running {
		return nil, false
	}
	if onShow != nil && r.watch.sweptAt == nil { // somebody has just turned to the project
		r.watch.sweptAt = map[string]time.Time{}
		return every, true
	}
	if onShow != nil && len(r.survey.trees) > 0 {
		swept := r.watch.sweptAt
		stalest := slices.MinFunc(r.survey.trees, func(a, b tree) int { return swept[a.Path].Compare(swept[b.Path]) })
		if time.Since(swept[stalest.Path]) > sweepEvery {
			swept[stalest.Path], touched[stalest.Path] = time.Now(), true
		}
	}
	// Whether a checkout can merge also depends on the files of the default branch's.
	return func(t tree) bool { return touched[t.Path] || onShow[ID(t.Path)] || onShow != nil && t.Branch == trunk }, true
}

// pollPulls asks the host about pushed branches now and then, while somebody looks.
func (r *repo) pollPulls() {
	r.state.Lock()
	due := r.onShow() != nil && time.Since(r.watch.pullAt) > pullsEvery
	if due {
		r.watch.pullAt = time.Now()
	}
	r.state.Unlock()
	if due {
		go r.readPulls(r.ctx)
	}
}

func (r *repo) readPulls(ctx context.Context) {
	now := r.current()
	for _, t := range now.trees {
		if !t.main && t.Branch != now.trunk.name && now.refs[git.Remotes+now.trunk.remote+"/"+t.Branch].ID != "" {
			r.readPull(ctx, now.trunk, t.Branch)
		}
	}
}

func (r *repo) readPull(ctx context.Context, trunk trunk, branch string) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	pull, err := r.Forge.PullRequest(ctx, r.git, trunk.remote, branch)
	if err != nil {
		return // offline, what was known stays
	}
	var previous *api.PullRequest
	r.change(func() { previous, r.pulls[branch] = r.pulls[branch], pull })
	if pull != nil && pull.State == "merged" && (previous == nil || previous.State != "merged") {
		r.fetch(ctx, trunk) // so that git knows it too
	}
}
