package prompt

import (
	"path"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

// fileGroup is a kind of file, with what its review should look at.
type fileGroup struct{ name, focus string }

var (
	highRisk      = fileGroup{"High risk", "secrets, access control, data loss and whether it can be rolled back"}
	businessLogic = fileGroup{"Business logic", "correctness, edge cases, error handling and performance"}
	tests         = fileGroup{"Tests", "whether they cover the change and can fail"}
	documentation = fileGroup{"Documentation", "whether it matches the new behaviour"}

	reviewOrder = []fileGroup{highRisk, businessLogic, tests, documentation}
)

const migrationArea = "migration"

// areas are told by whole words of a path, so author.go is not auth.
var areas = []struct {
	name  string
	words []string
}{
	{"env", []string{"env", "envrc", "dotenv"}},
	{"auth", []string{
		"auth", "authn", "authz", "oauth", "authentication", "authorization", "login",
		"password", "passwords", "permission", "permissions", "jwt", "saml",
	}},
	{migrationArea, []string{"migration", "migrations", "migrate"}},
	{"CI", []string{"ci", "circleci", "jenkinsfile", "dockerfile"}},
	{"security", []string{"security", "secret", "secrets", "credential", "credentials", "crypto", "tls", "pem"}},
}

func (f file) group() fileGroup {
	switch {
	case f.isDocumentation():
		return documentation
	case f.isTest():
		return tests
	case len(f.sensitiveAreas()) > 0:
		return highRisk
	}
	return businessLogic
}

// sensitiveAreas returns none for documentation and tests.
func (f file) sensitiveAreas() []string {
	if f.isDocumentation() || f.isTest() {
		return nil
	}
	var names []string
	for _, area := range areas {
		if f.mentions(area.words...) {
			names = append(names, area.name)
		}
	}
	return names
}

func (f file) isDocumentation() bool {
	inDocs := strings.HasPrefix(f.path, "docs/") || strings.HasPrefix(f.path, "doc/")
	return inDocs || f.hasExtension(".md", ".markdown", ".rst", ".adoc")
}

// isTest leaves out configuration, such as ci/test.yml.
func (f file) isTest() bool {
	return f.mentions("test", "tests", "spec", "specs", "testdata") && !f.hasExtension(".env", ".yml", ".yaml")
}

func (f file) isInterface() bool {
	extensions := []string{".html", ".css", ".scss", ".less", ".vue", ".svelte", ".jsx", ".tsx", ".erb", ".haml"}
	return f.hasExtension(extensions...) && f.group() != tests
}

func (f file) isMigration() bool { return slices.Contains(f.sensitiveAreas(), migrationArea) }

func (f file) hasExtension(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(f.path)))
}

var (
	capitalizedWord = lazy.Regexp(`[A-Z][a-z]+`)
	pathWord        = lazy.Regexp(`[a-z]+|[A-Z]+[a-z]*`)
)

// mentions reports whether the file's new or old path has one of the words.
func (f file) mentions(words ...string) bool {
	spaced := capitalizedWord().ReplaceAllString(f.path+" "+f.oldPath, " $0") // JWTAuth is two words.
	for _, word := range pathWord().FindAllString(spaced, -1) {
		if slices.Contains(words, strings.ToLower(word)) {
			return true
		}
	}
	return false
}
