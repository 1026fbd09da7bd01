package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"foredeck/app/api"
	"foredeck/app/testkit"
)

const (
	repositoryFiles = 20_000
	manyWorktrees   = 30
)

func gitIn(world *testkit.World, dir, script string) {
	cmd := exec.Command("/bin/sh", "-e", "-c", script)
	cmd.Dir, cmd.Env = dir, world.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		check(fmt.Errorf("%s: %w: %s", script, err, out))
	}
}

func sourceFile(n int) string { return fmt.Sprintf("pkg%d/part%d/file%d.go", n/500, n/20%25, n) }

// stageRepository gives each worktree a commit, and every third one uncommitted edits, some of which clash.
func stageRepository(r *run, world *testkit.World) (paths []string) {
	r.logf("a repository of %d files with %d worktrees", repositoryFiles, manyWorktrees)
	for n := range repositoryFiles {
		check(testkit.WriteFile(filepath.Join(world.Project, sourceFile(n)), strings.Repeat(fmt.Sprintln("// a line of file", n), 10)))
	}
	gitIn(world, world.Project, "echo '*.log' >.gitignore; git config gc.auto 0; git add .; git commit -qm files; git gc -q")
	must(world.Run("project", "add"))
	paths = []string{world.Project}
	for n := range manyWorktrees {
		var made api.Checkout
		check(world.JSON(&made, "checkout", "new", fmt.Sprint("task-", n)))
		script := fmt.Sprintf("echo done >>%s; git commit -qam work;", sourceFile(100+n))
		if n%3 == 0 {
			script += fmt.Sprintf("echo %d >>%s; echo new >untracked-%[1]d; echo x >run.log", n, sourceFile(n%4))
		}
		gitIn(world, made.Path, script)
		paths = append(paths, made.Path)
	}
	gitIn(world, world.Project, "git commit -q --allow-empty -m later")
	// Git re-reads files that are as new as its index, which would be unfair to it.
	r.sleep(2 * time.Second)
	for _, path := range paths {
		gitIn(world, path, "git status >/dev/null")
	}
	return paths
}

func measureCheckouts(r *run) {
	world, client := r.world()
	paths := stageRepository(r, world)
	project := must(client.Projects(r.ctx, ""))[0].ID
	restart := func() {
		must(world.Run("shutdown"))
		must(world.Run("doctor")) // it also reads the login shell, as a running app would have
	}
	until := func(watch *api.Watch, holds func([]api.Checkout) bool) {
		for !slices.ContainsFunc(must(watch.Next(r.ctx)).Repositories, func(repo api.Repository) bool { return holds(repo.Checkouts) }) {
		}
	}
	list := func() { must(world.Run("checkout", "ls")) }

	r.logf("refreshing")
	var rows, cold, warm, edited, peer samples
	for round := range 5 {
		restart()
		watch := must(client.Watch(r.ctx))
		rows = append(rows, r.times(1, func() {
			check(watch.Look(r.ctx, api.Presence{Project: project}))
			until(watch, func(list []api.Checkout) bool { return len(list) == len(paths) })
		})...)
		check(watch.Close())
		restart()
		cold = append(cold, r.times(1, list)...)
		warm = append(warm, r.times(1, list)...)
		for _, path := range paths[1:4] {
			check(testkit.WriteFile(filepath.Join(path, sourceFile(9000)), fmt.Sprint(path, round)))
		}
		edited = append(edited, r.times(1, list)...)
		peer = append(peer, r.times(1, func() {
			for _, path := range paths {
				gitIn(world, path, "exec git status --porcelain >/dev/null")
			}
		})...)
	}
	const inTurn = "`git status` in turn"
	r.report(
		row{measure: "Rows on the watch stream, from a fresh backend", unit: "ms", ours: rows.median(), target: under(50)},
		row{measure: "`checkout ls`, nothing changed", unit: "ms", ours: warm.median(), peerName: inTurn, peer: peer.median(), target: timesBetter(2)},
		row{measure: "`checkout ls`, clashing edits in three", unit: "ms", ours: edited.median(), peerName: inTurn, peer: peer.median(), target: timesBetter(2)},
		row{measure: "`checkout ls`, the first after a start", unit: "ms", ours: cold.median(), peerName: inTurn, peer: peer.median()},
	)

	r.logf("watching")
	visible := must(client.Checkout(r.ctx, project, paths[5]))
	watch := must(client.Watch(r.ctx))
	check(watch.Look(r.ctx, api.Presence{Project: project, Checkout: visible.ID}))
	r.sleep(3 * time.Second) // the first look reads every checkout
	var shown samples
	for n := range 20 {
		r.sleep(time.Duration(700+37*n) * time.Millisecond)
		shown = append(shown, r.times(1, func() {
			check(testkit.WriteFile(filepath.Join(visible.Path, fmt.Sprint("new-", n)), "x"))
			until(watch, func(list []api.Checkout) bool {
				return slices.ContainsFunc(list, func(c api.Checkout) bool { return c.ID == visible.ID && c.Changes == visible.Changes+n+1 })
			})
		})...)
	}
	check(watch.Close())
	r.report(
		row{measure: "A change in the visible checkout shows, slowest of 20", unit: "ms", ours: shown.percentile(100), target: under(1000)},
		row{measure: "Git processes in 10 s with nobody looking", unit: "runs", ours: idleGitRuns(r, world, list), target: under(1)},
	)
}

// idleGitRuns counts through git's own trace, which one refresh must first show to work.
func idleGitRuns(r *run, world *testkit.World, refresh func()) float64 {
	trace := filepath.Join(world.Root, "trace")
	gitIn(world, world.Project, "git config --global trace2.normalTarget "+trace)
	runs := func() int { return bytes.Count(must(os.ReadFile(trace)), []byte(" start ")) }
	refresh()
	r.sleep(2 * time.Second)
	before := runs()
	r.sleep(10 * time.Second)
	return float64(runs() - before)
}
