package api

// A path in these types is relative to the checkout. One that cannot be shown as it is, because of
// a control character for example, is written in double quotes with Go's escapes. Requests take it so too.

// LargestFile is the size in bytes up to which a file is shown, compared or downloaded.
const LargestFile = 5 << 20

// Span says which changes of a checkout are meant.
type Span struct {
	Task        string `query:"task" doc:"A task's id, for what has changed since it began. Default: since the checkout left the default branch."`
	Uncommitted bool   `query:"uncommitted" doc:"Only what is not committed."`
}

// Changes lists the files that differ from a starting point, whether committed, staged, unstaged or untracked.
type Changes struct {
	Since         string        `json:"since" doc:"The starting point, in words."`
	Files         []ChangedFile `json:"files"`
	More          int           `json:"more" doc:"How many files are left out, past the first 5,000."`
	Added         int           `json:"added" doc:"Lines."`
	Removed       int           `json:"removed" doc:"Lines."`
	CommitBlocked string        `json:"commit_blocked,omitempty" doc:"Why nothing can be committed now."`
}

// The kinds of file.
const (
	RegularFile  = "file"
	Directory    = "folder"
	SymbolicLink = "link"
	Submodule    = "submodule"
	// NestedRepository is an untracked folder with a repository of its own.
	NestedRepository = "repository"
	// SpecialFile is a pipe, a socket or a device.
	SpecialFile = "special"
)

// ChangedFile is one file's change in brief.
type ChangedFile struct {
	Path        string `json:"path"`
	OldPath     string `json:"old_path,omitempty" doc:"Of a renamed file."`
	Status      string `json:"status" enum:"added,modified,deleted,renamed,conflicted"`
	Kind        string `json:"kind" enum:"file,link,submodule,repository"`
	Added       int    `json:"added"`
	Removed     int    `json:"removed"`
	Binary      bool   `json:"binary" doc:"It is not text, or is too large to compare."`
	Uncommitted bool   `json:"uncommitted"`
	Note        string `json:"note,omitempty" doc:"What its lines do not show, such as: made executable."`
}

// FileDiff is one file's change in full.
type FileDiff struct {
	ChangedFile
	Hunks  string   `json:"hunks" doc:"A unified diff from its first @@ on, with control and direction characters spelled out."`
	Before *Preview `json:"before,omitempty" doc:"Of a binary file."`
	After  *Preview `json:"after,omitempty" doc:"Of a binary file."`
}

// Preview is what can be shown of a file's content.
type Preview struct {
	Size    int64  `json:"size"`
	Text    string `json:"text,omitempty" doc:"With control and direction characters spelled out."`
	Image   string `json:"image,omitempty" doc:"A data URL of a bitmap. SVG is text."`
	Unshown string `json:"unshown,omitempty" doc:"Why there is neither."`
}

// NewCommit asks for some files to be committed as they are now.
type NewCommit struct {
	Message string   `json:"message" maxLength:"60000"`
	Paths   []string `json:"paths" maxItems:"100000" doc:"Files or folders; . is everything. A rename is committed whole."`
}

// Entry is a name in a folder.
type Entry struct {
	Name   string `json:"name"`
	Path   string `json:"path"`
	Kind   string `json:"kind" enum:"file,folder,link,special" doc:"A link that stays inside the checkout has the kind of its target."`
	Target string `json:"target,omitempty" doc:"Of a link."`
}

// File is a file or a folder as it is now.
type File struct {
	Entry
	Preview      *Preview `json:"preview,omitempty" doc:"Absent for a folder."`
	Downloadable bool     `json:"downloadable"`
	Entries      []Entry  `json:"entries" doc:"Of a folder: folders first, then by name."`
	More         int      `json:"more" doc:"How many entries are left out, past the first 5,000."`
}

// Content is a file's exact bytes.
type Content struct {
	Bytes []byte `json:"bytes" doc:"Base64."`
}
