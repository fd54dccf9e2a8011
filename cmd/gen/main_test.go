package main

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/specs"
)

func checkFresh(t *testing.T, generate func(root string) (specs.Files, error)) {
	t.Helper()
	const root = "../.."
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range files.Stale(root) {
		t.Errorf("%s is stale: run make generate", name)
	}
}

func TestTheFactsAreFresh(t *testing.T) {
	t.Parallel()
	specs.Dir(t)
	checkFresh(t, facts)
}

func TestTheDocsAreFresh(t *testing.T) {
	t.Parallel()
	checkFresh(t, docs)
}

func TestWithoutTheSpecificationsTheFactsAreKept(t *testing.T) {
	t.Setenv("GITLAB_SPECS", t.TempDir()+"/absent")
	if err := run([]string{"facts"}); err != nil {
		t.Error(err)
	}
}
