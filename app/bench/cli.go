package main

import (
	"fmt"

	"foredeck/app/api"
)

const (
	manyPanes   = 50
	closedTasks = 1000
)

func measureCLI(r *run) {
	world, client := r.world()
	open := func() api.Task {
		return must(client.NewTask(r.ctx, api.NewTask{Dir: world.Project, Agent: api.Shell, Command: []string{"cat"}}))
	}
	list := func(measure string, goal target, args ...string) {
		taken := r.times(100, func() { must(world.Run(args...)) })
		r.report(row{measure: measure + ", median", unit: "ms", ours: taken.median(), target: goal})
	}

	list("`foredeck --version`, which only starts the program", nil, "--version")

	r.logf("%d open tasks", manyPanes)
	for range manyPanes {
		open()
	}
	list(fmt.Sprintf("`foredeck ls`, %d open tasks", manyPanes), under(30), "ls")

	r.logf("%d closed tasks", closedTasks)
	for range closedTasks {
		must(client.End(r.ctx, open().ID))
	}
	list(fmt.Sprintf("The same beside %d closed tasks", closedTasks), under(30), "ls")
	list("`foredeck ls --all` of them all", nil, "ls", "--all")
}
