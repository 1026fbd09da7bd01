package doctor

import "foredeck/app/api"

// desktop passes on what the desktop app, while it runs, has found that it cannot do.
func desktop(problems []api.SettingProblem) (checks []api.Check) {
	for _, problem := range problems {
		checks = append(checks, warning("Desktop", problem.Setting+": "+problem.Detail, problem.Fix))
	}
	return checks
}
