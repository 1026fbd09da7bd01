package api

import "strconv"

// Version is the release that this source becomes.
const Version = "0.1.0"

// built is set by the Makefile to the time of the newest source file.
var built string

// Built orders builds, so that a newer client can replace an older backend.
func Built() int64 {
	seconds, _ := strconv.ParseInt(built, 10, 64)
	return seconds
}

// Status describes the running backend.
type Status struct {
	Version string `json:"version"`
	Built   int64  `json:"built" doc:"The time of its newest source file, in Unix seconds. A newer client replaces it."`
	PID     int    `json:"pid"`
	HostPID int    `json:"host_pid" doc:"0 while no pane host runs."`
	URL     string `json:"url" doc:"The loopback base URL, without a token."`
}

// Access lets a page use the loopback API.
type Access struct {
	URL   string `json:"url"`
	Token string `json:"token"`
}

// Link opens the UI in a browser, once.
type Link struct {
	URL string `json:"url"`
}

// Agent is a coding agent that Foredeck can run.
type Agent struct {
	Name            string   `json:"name"`
	Label           string   `json:"label"`
	Path            string   `json:"path,omitempty" doc:"Its binary, when found."`
	Problem         string   `json:"problem,omitempty" doc:"Why it cannot start."`
	Install         string   `json:"install" doc:"The command that installs it."`
	PermissionModes []string `json:"permission_modes"`
}

// Check is one finding of the doctor.
type Check struct {
	Name   string `json:"name"`
	Result string `json:"result" enum:"ok,warning,failed"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// The results of a check.
const (
	CheckOK      = "ok"
	CheckWarning = "warning"
	CheckFailed  = "failed"
)

// Setting is one configuration key with the value in force.
type Setting struct {
	Key        string   `json:"key"`
	Value      string   `json:"value"`
	Help       string   `json:"help"`
	PerProject bool     `json:"per_project" doc:"A project can have its own value."`
	Choices    []string `json:"choices,omitempty" doc:"All its values, if it has few."`
}

// Folder lists the folders inside one, for picking a project in a browser.
type Folder struct {
	Dir      string   `json:"dir"`
	Parent   string   `json:"parent" doc:"Empty at the root."`
	Children []string `json:"children" doc:"Names, sorted."`
}

// Value is a setting's new value.
type Value struct {
	Value string `json:"value" maxLength:"65536" doc:"Empty restores the default."`
}
