package changes

import (
	"strings"
	"testing"

	"foredeck/app/api"
)

const everyKind = `
	echo 21 >>a; git commit -qam more; echo 22 >>a
	mv b moved; echo 121 >>moved
	chmod +x .gitignore
	echo x >staged; git add staged
	printf 'x\0y' >blob; : >empty; echo x >ignored.log; ln -s a link
	echo x >'-*[odd] имя'; echo x >"$(printf 'esc\033\nape')"
	git init -q nested; mkfifo pipe`

var everyChange = []string{
	"added -*[odd] имя +1 -0", "modified .gitignore +0 -0 made executable", "modified a +2 -0", "added blob +0 -0 binary", "added empty +0 -0",
	`added "esc\x1b\nape" +1 -0`, "added link +1 -0 link", "renamed b moved +1 -0", "added nested/ +0 -0 a repository of its own", "added staged +1 -0",
}

func TestEveryKindOfChangeShowsAndNothingIsWritten(t *testing.T) {
	r := newRig(t, started)
	span := r.beginTask()
	r.sh(everyKind)
	const repository = `find .git -type f -exec cksum {} + | sort`
	before := r.sh(repository)
	r.expectChanges(span, everyChange...)
	for _, file := range must(r.List(t.Context(), r.project, r.dir, span)).Files {
		if diffs := r.diff(true, file.Path); len(diffs) != 1 || diffs[0].Path != file.Path {
			t.Errorf("the diff of %s is %v", file.Path, diffs)
		}
	}
	r.equal("the repository", r.sh(repository), before)
}

func TestTheUsersSettingsChangeNothing(t *testing.T) {
	r := newRig(t, started)
	span := r.beginTask()
	r.sh(everyKind + `; printf '\nx\n' >>a; git commit -qm blank a; echo y >>a`)
	hunks := func() (all string) {
		for _, diff := range r.diff(false) {
			all += diff.Path + "\n" + diff.Hunks
		}
		return all
	}
	plain := hunks()
	r.sh(`echo staged >../order; echo '* diff=loud' >.git/info/attributes
		for setting in color.ui=always diff.noprefix=true diff.mnemonicPrefix=true diff.renames=false diff.external=false diff.loud.textconv=false \
			diff.context=9 diff.suppressBlankEmpty=true diff.orderFile=../order diff.autoRefreshIndex=false diff.relative=true diff.submodule=log \
			status.showUntrackedFiles=no core.quotePath=true core.splitIndex=true core.ignoreStat=true core.abbrev=4; do
			git config "${setting%=*}" "${setting#*=}"
		done`)
	r.equal("hunks", hunks(), plain)
	r.expectChanges(span, strings.Split(strings.Replace(strings.Join(everyChange, "\n"), "a +2", "a +5", 1), "\n")...)
}

func TestATouchedOrRestoredFileIsNoChange(t *testing.T) {
	r := newRig(t, started+`touch -t 203001010000 a; echo x >>b; git add b; seq 101 120 >b`)
	r.expectChanges(api.Span{})
}

func TestFilesThatChangeTheirNature(t *testing.T) {
	r := newRig(t, started+`mkdir d; echo x >d/f; git init -q sub; git -C sub commit -qm one --allow-empty; git add d sub 2>/dev/null; git commit -qm more
		rm -r a b d; ln -s elsewhere a; mkdir b; echo inner >b/inner; echo flat >d; git -C sub commit -qm two --allow-empty`)
	r.expectChanges(api.Span{},
		"modified a +1 -20 was a file, now a link", "deleted b +0 -20", "added b/inner +1 -0", "added d +1 -0", "deleted d/f +0 -1", "modified sub +1 -1 submodule")
	diffs := r.diff(false)
	r.equal("link", strings.Contains(diffs[0].Hunks, "-20\n@@ -0,0 +1 @@\n+elsewhere\n"), true)
	r.equal("the file after it", diffs[2].Hunks, "@@ -0,0 +1 @@\n+inner\n")
	must(r.commit("."))
	r.equal("status", r.sh(`git status --porcelain`), "")
}

func TestTheDefaultBranchsCommitsAreNotTheTasks(t *testing.T) {
	const theirs = `(cd "$MAIN"; echo theirs >theirs; git add .; git commit -qm theirs);`
	for name, c := range map[string]struct{ before, update string }{
		"not updated":              {"", theirs},
		"rebased":                  {"", theirs + "git rebase -q main"},
		"merged":                   {"", theirs + "git merge -q --no-edit main"},
		"earlier work":             {"echo x >>b; git commit -qam earlier", theirs},
		"earlier work and rebased": {"echo x >>b; git commit -qam earlier", theirs + "git rebase -q main"},
		"earlier work and merged":  {"echo x >>b; git commit -qam earlier", theirs + "git merge -q --no-edit main"},
		"rebased onto the remote": {"", theirs + `git remote add origin ../nowhere; git update-ref refs/remotes/origin/main main
			git -C "$MAIN" reset -q --hard HEAD~; git rebase -q origin/main`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, started)
			r.enterWorktree()
			r.sh(c.before)
			span := r.beginTask()
			r.sh(`echo 21 >>a; git commit -qam mine;` + c.update + "\necho new >c")
			r.expectChanges(span, "modified a +1 -0", "added c +1 -0")
			r.expectChanges(api.Span{Task: span.Task, Uncommitted: true}, "added c +1 -0")
			if c.before != "" {
				r.expectChanges(api.Span{}, "modified a +1 -0", "modified b +1 -0", "added c +1 -0")
			}
		})
	}
}

func TestARepositoryWithNoCommits(t *testing.T) {
	r := newRig(t, `git init -q -b main; echo x >a; echo y >b`)
	span := r.beginTask()
	r.expectChanges(span, "added a +1 -0", "added b +1 -0")
	must(r.commit("a"))
	r.equal("status", r.sh(`git status --porcelain`), "?? b")
	r.expectChanges(span, "added a +1 -0", "added b +1 -0")
}

func TestASparseCheckoutMissesNothing(t *testing.T) {
	r := newRig(t, started+`mkdir in out; echo x >in/f; echo y >out/f; git add .; git commit -qm more; git sparse-checkout set --sparse-index in; echo z >in/new`)
	r.expectChanges(api.Span{}, "added in/new +1 -0")
	must(r.commit("."))
	r.equal("the commit", r.sh(`git show --format= --name-status; git status --porcelain`), "A\tin/new")
}

func TestHiddenCharactersAreSpelledOut(t *testing.T) {
	r := newRig(t, started+`printf 'x\r\ny' >dos; printf 'x\n' >turned; git add .; git commit -qm more
		printf 'z\r\ny' >dos; printf 'x\r\n' >turned; printf '\033[2J\342\200\256\351\n' >tricks`)
	r.equal("a file of CRLF", r.diff(false, "dos")[0].Hunks, "@@ -1,2 +1,2 @@\n-x\n+z\n y\n\\ No newline at end of file\n")
	r.equal("changed endings", r.diff(false, "turned")[0].Hunks, "@@ -1 +1 @@\n-x\n+x\\r\n")
	r.equal("escapes", r.diff(false, "tricks")[0].Hunks, "@@ -0,0 +1 @@\n+\\x1b[2J\\u202e\\xe9\n")
}

func TestImagesAndLargeFiles(t *testing.T) {
	r := newRig(t, started+`printf 'GIF89a\0one' >pic; git add .; git commit -qm more; printf 'GIF89a\0two' >pic; seq 1000000 >large; seq 1000000 >>a`)
	picture := r.diff(true, "pic")[0]
	r.equal("images", picture.Before.Image+" "+picture.After.Image, "data:image/gif;base64,R0lGODlhAG9uZQ== data:image/gif;base64,R0lGODlhAHR3bw==")
	for _, large := range r.diff(true, "large", "a") {
		r.equal(large.Path, large.Hunks+large.After.Unshown, "It is larger than 5 MB, the most that is shown or downloaded here.")
	}
}
