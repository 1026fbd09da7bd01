package desktop

import (
	"os"
	"path/filepath"
	"testing"
)

func TestInstallingTheCLIReplacesOnlyALink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "bin", "foredeck")
	for _, binary := range []string{"/moved/foredeck", "/Applications/foredeck"} {
		err := linkTo(binary, link)
		if got, _ := os.Readlink(link); err != nil || got != binary {
			t.Fatalf("the link leads to %q: %v", got, err)
		}
	}
	own := filepath.Join(t.TempDir(), "foredeck")
	if err := os.WriteFile(own, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	if linkTo("/Applications/foredeck", own) == nil {
		t.Error("a file of the user's was replaced")
	}
}
