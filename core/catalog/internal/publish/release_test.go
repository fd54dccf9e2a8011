package publish_test

import (
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

// app/services/releases/create_service.rb takes an existing tag, whatever ref says.
func TestAReleaseOnAnExistingTagSaysThatRefWasNotUsed(t *testing.T) {
	g := coretest.NewGitLab(t).InProject("7")
	g.On("POST /projects/7/releases", 201, `{"tag_name":"v1","commit":{"id":"aaaa1111"}}`)
	g.On("GET /projects/7/repository/commits/main", 200, `{"id":"bbbb2222"}`)
	g.On("GET /projects/7/repository/commits/stable", 200, `{"id":"aaaa1111"}`)
	g.Call("release.create", `{"tag_name":"v1","ref":"main"}`, "of commit aaaa1111", "ref is at bbbb2222")
	g.Call("release.create", `{"tag_name":"v1","ref":"stable"}`, "!ref is at")
	g.Call("release.create", `{"tag_name":"v1","ref":"gone"}`, "!ref is at")
}

// find_latest_release, in lib/api/releases.rb, goes by released_at alone.
func TestTheLatestReleaseIsOneThatIsOut(t *testing.T) {
	const planned, out = `{"tag_name":"v2","upcoming_release":true}`, `{"tag_name":"v1","upcoming_release":false}`
	g := coretest.NewGitLab(t).InProject("7")
	g.On("GET /projects/7/releases/permalink/latest", 200, planned)
	g.On("GET /projects/7/releases", 200, `[`+planned+`,`+out+`]`)
	coretest.Fields(t, g.Call("release.get_latest", `{}`, "later release is planned"), "tag_name", "v1")
	g.On("GET /projects/7/releases", 200, `[`+planned+`]`)
	coretest.Fields(t, g.Call("release.get_latest", `{}`, "only planned"), "tag_name", "v2")
}
