package api

// The settings that the desktop app follows. A shortcut is a chord or "none"; the rest are "true" or "false".
const (
	NotifyPermission = "notify.permission"
	NotifyQuestion   = "notify.question"
	NotifyError      = "notify.error"
	NotifyFinished   = "notify.finished"

	ShortcutShow    = "shortcut.show"
	ShortcutNext    = "shortcut.next"
	ShortcutNewTask = "shortcut.new_task"
	ShortcutAllow   = "shortcut.allow"
	ShortcutDeny    = "shortcut.deny"

	StartAtLogin = "desktop.start_at_login"
	StayAwake    = "desktop.stay_awake"
)

// SettingProblem says why the desktop app cannot do what a setting asks.
type SettingProblem struct {
	Setting string `json:"setting" doc:"A setting's key, or notify for every kind of notification."`
	Detail  string `json:"detail"`
	Fix     string `json:"fix"`
}
