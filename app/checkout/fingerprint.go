package checkout

import (
	"hash/maphash"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"foredeck/app/git"
)

// A fingerprint sums up the names and change times of some files. Taking one costs a fraction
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

type printer struct {
	sum    uint64
	newest unix.Timespec
	// skip has the names to pass over in each folder, by its path from the top.
	skip map[string]map[string]bool
}

func newPrinter(skipped []string) *printer {
	p := &printer{skip: map[string]map[string]bool{}}
	for _, entry := range skipped {
		dir, name := path.Split(strings.TrimSuffix(entry, "/"))
		if p.skip[dir] == nil {
			p.skip[dir] = map[string]bool{}
		}
		p.skip[dir][name] = name != ".gitignore"
	}
	return p
}

// since finishes the print of something that was read after the given moment.
func (p *printer) since(moment time.Time) fingerprint {
	tick := 50 * time.Millisecond
	if p.newest.Nsec == 0 {
		tick = 2 * time.Second // this file system counts whole seconds
	}
	return fingerprint{p.sum, time.Unix(p.newest.Unix()).Before(moment.Add(-tick))}
}

func (p *printer) file(dirFD int, dir, name string) {
	var stat unix.Stat_t
	if unix.Fstatat(dirFD, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return
	}
	if stat.Ctim.Nano() > p.newest.Nano() {
		p.newest = stat.Ctim
	}
	// A sum, so that the order of a folder's entries does not matter.
	p.sum += maphash.Comparable(seed, struct {
		dir, name         string
		changed, modified int64
		size              int64
	}{dir, name, stat.Ctim.Nano(), stat.Mtim.Nano(), stat.Size})
}

// folder adds all that is under the folder name, whose path from the top is dir.
func (p *printer) folder(parentFD int, name, dir string) {
	fd, err := unix.Openat(parentFD, name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return // git cannot read it either
	}
	folder := os.NewFile(uintptr(fd), name)
	defer folder.Close()
	entries, _ := folder.ReadDir(-1)
	skip := p.skip[dir]
	for _, entry := range entries {
		switch name := entry.Name(); {
		case skip[name] || name == ".git":
		case entry.IsDir():
			p.folder(fd, name, dir+name+"/")
		default:
			p.file(fd, dir, name)
		}
	}
}

// metadataPrint covers git's refs, its worktrees and their indexes.
func metadataPrint(layout git.Layout) fingerprint {
	began := time.Now()
	p := newPrinter([]string{"objects", "logs", "modules", "hooks", "lfs", "rr-cache", "FETCH_HEAD"})
	p.folder(unix.AT_FDCWD, layout.CommonDir, "")
	return p.since(began)
}

// treePrinter covers all that `git status` reads for a working tree, less what it last found ignored.
func treePrinter(t tree, rules, ignored []string) *printer {
	p := newPrinter(ignored)
	p.sum = maphash.String(seed, t.Head)
	for _, file := range append([]string{filepath.Join(t.GitDir, "index")}, rules...) {
		if target, err := filepath.EvalSymlinks(file); err == nil {
			p.file(unix.AT_FDCWD, "", target)
		}
	}
	p.folder(unix.AT_FDCWD, t.Path, "")
	return p
}
