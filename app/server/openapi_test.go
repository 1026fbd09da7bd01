package server

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/openapi.json")

func TestOpenAPIFileMatchesTheRoutes(t *testing.T) {
	const path = "../../docs/openapi.json"
	_, description := new(Server).Routes()
	want, err := json.MarshalIndent(description, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
		t.Error("docs/openapi.json is out of date; run `make generate`")
	}
}
