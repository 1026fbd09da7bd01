package changes

import (
	"strings"
	"testing"

	"foredeck/app/api"
)

const furnished = `mkdir src; printf '<svg onload="x()"/>\r\n\033\r\n' >src/Pic.svg; echo 'BMW' >src/cars; printf '\0' >blob; seq 1000000 >large
	echo secret >../secret; ln -s ../secret out; ln -s .. up; ln -s "$HOME/secret" absolute; ln -s src near; ln -s loop loop; mkfifo pipe`

func (r *rig) file(path string) (api.File, error) { return r.File(r.Context(), r.project, "", path) }

func TestAPlainFolderIsBrowsed(t *testing.T) {
	r := newRig(t, furnished)
	var names []string
	for _, entry := range must(r.file("")).Entries {
		names = append(names, entry.Name+":"+entry.Kind)
	}
	r.equal("entries", strings.Join(names, " "), "near:folder src:folder absolute:link blob:file large:file loop:link out:link pipe:special up:link")
	r.equal("SVG", *must(r.file("near/Pic.svg")).Preview, api.Preview{Size: 24, Text: "<svg onload=\"x()\"/>\n\\x1b\n"})
	r.equal("by its absolute path", must(r.file(r.dir+"/src/cars")).Preview.Text, "BMW\n")
	r.equal("exact bytes", string(must(r.Content(t.Context(), r.project, "", "src/Pic.svg")).Bytes), "<svg onload=\"x()\"/>\r\n\x1b\r\n")
	r.equal("a binary file can be downloaded", must(r.file("blob")).Downloadable, true)
	r.refused("there is no src/cars/x")(r.file("src/cars/x"))
	r.refused("repository")(r.List(t.Context(), r.project, r.dir, api.Span{}))
}

func TestWhatIsNotRead(t *testing.T) {
	r := newRig(t, started+furnished)
	for path, cause := range map[string]string{
		"../secret": "outside", "src/../../secret": "outside", r.dir + "/../secret": "outside", `"\x2e./secret"`: "outside", "a\x00": "outside",
		"up/secret": "escapes", "out": "not followed", "absolute": "not followed", "loop": "not followed",
		"pipe": "a pipe", "large": "larger than 5 MB",
	} {
		r.refused(cause)(r.Content(t.Context(), r.project, r.dir, path))
		if file, err := r.file(path); err == nil && (file.Downloadable || !strings.Contains(file.Preview.Unshown, cause)) {
			t.Errorf("%s shows as %+v", path, file.Preview)
		}
	}
}

func TestALongFolderIsCutShort(t *testing.T) {
	r := newRig(t, `git init -q; seq 5003 | xargs touch`)
	folder := must(r.file("."))
	r.equal("entries", [2]int{len(folder.Entries), folder.More}, [2]int{5000, 3})
	r.equal("changes left out", must(r.List(t.Context(), r.project, r.dir, api.Span{})).More, 3)
}
