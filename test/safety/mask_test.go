package safety

import (
	"slices"
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/test/support/walk"
)

// secrets has the fields in which GitLab's documents show a secret.
const secrets = `"runners_token":"s3cret","registration_token":"s3cret","client_secret":"s3cret","password":"s3cret",
	"key":"K","value":"s3cret","variables":[{"key":"K","value":"s3cret"}],"settings":{"apiKey":"s3cret"},
	"asset_proxy_secret_key":"s3cret","mailgun_signing_key":"s3cret","client_key":"s3cret",
	"external_auth_client_key_pass":"s3cret","import_url":"https://bot:s3cret@git.example.com/a.git",
	"webhook":"https://chat.example.com/s3cret","url":"https://ci.example.com/build?ref=main&token=s3cret"`

func leaky(sent walk.Sent) *core.Response {
	if sent.IsGraphQL() || strings.Contains(sent.Path, "/custom_attributes") { // whose values are no secrets
		return nil
	}
	object := action.JSON(`{"id":5,"iid":5,"name":"sample",` + secrets + `}`)
	if sent.Method == "GET" && strings.HasSuffix(sent.Path, "s") {
		object = "[" + object + "]"
	}
	return walk.Respond(200, object)
}

func TestNoResultShowsASecret(t *testing.T) {
	onEverySurface(t, core.Options{}, leaky, func(t *testing.T, b *bench) {
		masked := 0
		for _, entry := range b.entries {
			if takes(entry, "output_path") || entry.Kind == action.Read && takes(entry, "charset") {
				continue // In files and logs only GitLab's own tokens are known.
			}
			for _, fields := range []any{nil, "*", "value,variables.value,runners_token,url"} {
				result, _ := b.call(entry, confirmed(walk.Required(entry)).With(action.Args{"fields": fields}))
				shown := result.Text + string(result.Value)
				if entry.Kind == action.Read && fields == nil {
					// Resources and prompts read this way.
					out, _ := b.session.Read(t.Context(), entry.ID, walk.Required(entry))
					shown += string(out.Value)
				}
				if at := strings.Index(shown, "s3cret"); at >= 0 {
					t.Fatalf("%s with fields %v shows ...%s", entry.ID, fields, shown[max(0, at-80):at+6])
				}
				if strings.Contains(shown, "[masked") {
					masked++
				}
			}
		}
		if masked < 2*len(b.entries) {
			t.Errorf("only %d results held a mask", masked)
		}
	})
}

func TestAMaskIsNeverWrittenBack(t *testing.T) {
	t.Parallel()
	gitlab := &walk.GitLab{Answer: leaky}
	session := walk.Engine(t, core.Options{}).NewSession(gitlab.Connection())
	read, err := session.Read(t.Context(), "project.get", action.Args{"project_id": 5})
	if err != nil {
		t.Fatal(err)
	}
	for _, field := range []string{"webhook", "import_url", "url"} {
		args := action.Args{"project_id": 5, "hook_id": 5, "url": read.Value.Str(field)}
		_, err := session.Call(t.Context(), core.Call{Action: "project.hook_edit", Args: args, Confirm: true})
		if core.ErrorCode(err) != core.Invalid || slices.ContainsFunc(gitlab.Sent(), walk.Sent.IsWrite) {
			t.Errorf("%s was written back: %v", read.Value.Str(field), err)
		}
	}
}
