package checkout

import (
	"cmp"
	"hash/maphash"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unique"

	"golang.org/x/sys/unix"

	"foredeck/app/git"
)

// A fingerprint sums up the names and change times of some files. Taking one costs about half
// of `git status` and starts no process, so git is asked again only when it differs.
type fingerprint struct {
	sum uint64
	// settled is false if a file was so new that it could change again within the same
	// tick of the file system's clock, unseen.
	settled bool
}

// stillHolds reports whether what was read after f is true at the later fingerprint.
func (f fingerprint) stillHolds(later fingerprint) bool { return f.settled && f.sum == later.sum }

var seed = maphash.MakeSeed()

// folder is a listing. It is kept, since a folder's own change time tells whether it still holds.
type folder struct {
	changed int64 // 0 if it was too new to tell
	// files has the names, joined by slashes. Worktrees mostly agree, and so share one copy.
	files   unique.Handle[string]
	folders map[string]*folder
}

type printer struct {
	began  time.Time
	sum    uint64
	newest unix.Timespec
	// skip has the names to pass over in each folder, by its path from the top.
	skip map[string]map[string]bool
}

// newPrinter starts the print of something that is read after began.
func newPrinter(began time.Time, skipped []string) *printer {
	p := &printer{began: began, skip: map[string]map[string]bool{}}
	for _, entry := range skipped {
		dir, name := path.Split(strings.TrimSuffix(entry, "/"))
		if p.skip[dir] == nil {
			p.skip[dir] = map[string]bool{}
		}
		p.skip[dir][name] = name != ".gitignore"
	}
	return p
}

func (p *printer) settled(changed unix.Timespec) bool {
	tick := 50 * time.Millisecond
	if changed.Nsec == 0 {
		tick = 2 * time.Second // this file system counts whole seconds
	}
	return time.Unix(changed.Unix()).Before(p.began.Add(-tick))
}

func (p *printer) print() fingerprint { return fingerprint{p.sum, p.settled(p.newest)} }

func (p *printer) file(dirFD int, dir uint64, name string) {
	var stat unix.Stat_t
	if unix.Fstatat(dirFD, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return
	}
	if stat.Ctim.Nano() > p.newest.Nano() {
		p.newest = stat.Ctim
	}
	// A sum, so that the order in which files are met does not matter.
	p.sum += maphash.Comparable(seed, [5]uint64{dir, maphash.String(seed, name), uint64(stat.Ctim.Nano()), uint64(stat.Mtim.Nano()), uint64(stat.Size)})
}

// linked adds single files, which may be links, as dot files often are.
func (p *printer) linked(files ...string) {
	for _, file := range files {
		if target, err := filepath.EvalSymlinks(file); err == nil {
			p.file(unix.AT_FDCWD, 0, target)
		}
	}
}

// walk adds all that is under the folder name, whose path from the top is dir, and updates its listing.
func (p *printer) walk(parentFD int, name, dir string, known *folder) {
	fd, err := unix.Openat(parentFD, name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return // git cannot read it either
	}
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) == nil && stat.Ctim.Nano() == known.changed && known.changed != 0 {
		defer unix.Close(fd)
	} else {
		opened := os.NewFile(uintptr(fd), name)
		defer opened.Close()
		known.list(opened)
		if p.settled(stat.Ctim) {
			known.changed = stat.Ctim.Nano()
		}
	}
	skip, dirHash := p.skip[dir], maphash.String(seed, dir)
	for name := range strings.SplitSeq(known.files.Value(), "/") {
		if name != "" && !skip[name] {
			p.file(fd, dirHash, name)
		}
	}
	for name, inner := range known.folders {
		if !skip[name] {
			p.walk(fd, name, dir+name+"/", inner)
		}
	}
}

func (f *folder) list(opened *os.File) {
	entries, _ := opened.ReadDir(-1)
	var files []string
	var folders map[string]*folder
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == ".git":
		case !entry.IsDir():
			files = append(files, name)
		case folders == nil:
			folders = map[string]*folder{}
			fallthrough
		default:
			folders[name] = cmp.Or(f.folders[name], &folder{})
		}
	}
	slices.Sort(files)
	*f = folder{files: unique.Make(strings.Join(files, "/")), folders: folders}
}

// metadataPrint covers git's refs and configuration, its worktrees and their indexes.
func metadataPrint(layout git.Layout) fingerprint {
	p := newPrinter(time.Now(), []string{"objects", "logs", "modules", "hooks", "lfs", "rr-cache", "FETCH_HEAD"})
	p.linked(filepath.Join(os.Getenv("HOME"), ".gitconfig"), filepath.Join(os.Getenv("HOME"), ".config", "git", "config"))
	p.walk(unix.AT_FDCWD, layout.CommonDir, "", &folder{})
	return p.print()
}

// treePrint covers all that `git status` reads for a working tree, less what it last found ignored.
func treePrint(began time.Time, t tree, rules, ignored []string, listing *folder) fingerprint {
	p := newPrinter(began, ignored)
	p.sum = maphash.String(seed, t.Head)
	p.linked(filepath.Join(t.GitDir, "index"))
	p.linked(rules...)
	p.walk(unix.AT_FDCWD, t.Path, "", listing)
	return p.print()
}
