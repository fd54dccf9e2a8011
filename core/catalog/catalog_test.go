package catalog

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryActionIsInAFileOfItsDomain(t *testing.T) {
	entry := regexp.MustCompile(`\{ID: "((\w+)\.\w+)"`)
	files, _ := filepath.Glob("*.go")
	found := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, match := range entry.FindAllStringSubmatch(string(source), -1) {
			found++
			if id, domain := match[1], match[2]; file != domain+".go" && !strings.HasPrefix(file, domain+"_") {
				t.Errorf("%s is in %s, and belongs in %s.go or %[3]s_<noun>.go", id, file, domain)
			}
		}
	}
	if want := len(Actions()); found != want {
		t.Errorf("the files declare %d actions, and Actions returns %d", found, want)
	}
}
