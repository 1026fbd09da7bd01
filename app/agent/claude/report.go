package claude

import (
	"cmp"
	"encoding/base64"
	"strings"

	"foredeck/app/agent"
	"foredeck/app/text"
)

var phases = map[string]agent.Phase{
	"idle": agent.Idle, "working": agent.Working, "blocked": agent.Blocked,
	"done": agent.Done, "error": agent.Failed, "clear": agent.Starting,
}

// readReport reads "state=blocked:kind=permission:msg=BASE64".
func readReport(report string) []agent.Signal {
	fields := map[string]string{}
	for field := range strings.SplitSeq(report, ":") {
		key, value, _ := strings.Cut(field, "=")
		fields[key] = value
	}
	phase, known := phases[fields["state"]]
	if !known {
		return []agent.Signal{agent.Notice{Text: "Ignored a status report that Foredeck does not know: " + text.Line(report, 80)}}
	}
	if id := fields["id"]; id != "" {
		if phase == agent.Working || phase == agent.Blocked {
			return []agent.Signal{agent.Job{ID: id, Name: decode(fields["title"])}}
		}
		return []agent.Signal{agent.JobEnded{ID: id}}
	}
	signal := agent.Report{Phase: phase, Text: decode(fields["msg"])}
	if phase == agent.Blocked && fields["kind"] != "" {
		_, what, _ := strings.Cut(signal.Text, ": ") // "approve Bash: npm test"
		signal.ForRequest, signal.Subject = true, subject(cmp.Or(what, signal.Text))
	}
	return []agent.Signal{signal}
}

// subject is the part of a request that its report repeats: reports fold white space and cut long text.
func subject(s string) string {
	return text.Line(s, 120)
}

func decode(field string) string {
	data, _ := base64.StdEncoding.DecodeString(field)
	return string(data)
}

// readTitle reads the terminal's title, which starts with a spinner until reports take over.
func readTitle(title string) (signals []agent.Signal) {
	if mark, rest, _ := strings.Cut(title, " "); mark == "✳" || mark == "◐" || mark == "◑" {
		signals, title = append(signals, agent.Busy{Busy: mark != "✳"}), rest
	}
	if title != "" && title != "Claude Code" && title != "claude" {
		signals = append(signals, agent.Title{Text: title})
	}
	return signals
}
