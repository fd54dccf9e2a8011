package organization_test

import (
	"strings"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/coretest"
)

func call(t *testing.T, gitlab *coretest.REST, id string, args action.Args) (*core.Result, error) {
	t.Helper()
	options := core.Options{Tier: new(action.Ultimate), IgnoreScopes: true, DefaultProject: "acme/default"}
	engine, err := core.NewEngine(catalog.Actions(), options)
	if err != nil {
		t.Fatal(err)
	}
	session := engine.NewSession(core.Connection{URL: coretest.URL, REST: gitlab, Clock: new(coretest.Clock)})
	return session.Call(t.Context(), core.Call{Action: id, Args: args, Confirm: true})
}

func TestDeleteSaysWhatBecameOfIt(t *testing.T) {
	const marked = `{"id":7,"full_path":"acme/shop-deleted-7","marked_for_deletion_on":"2026-03-01"}`
	for _, kind := range []string{"project", "group"} {
		for _, c := range []struct {
			want, after string
			status      int
			more        action.Args
		}{
			{"deleted", `{"message":"404 Not Found"}`, 404, nil},
			{"marked_for_deletion", marked, 200, nil},
			{"deleting", `{"id":7,"full_path":"acme/shop"}`, 200, nil},
			{"deleting", marked, 200, action.Args{"permanently_remove": true, "full_path": "acme/shop"}},
			{"accepted", ``, 502, nil},
		} {
			gitlab := new(coretest.REST).
				On("GET /"+kind+"s/acme%2Fshop", 200, `{"id":7,"full_path":"acme/shop"}`).
				On("DELETE /"+kind+"s/acme%2Fshop", 202, `{"message":"202 Accepted"}`).
				On("GET /"+kind+"s/7", c.status, c.after)
			result, err := call(t, gitlab, kind+".delete", action.Args{kind + "_id": "acme/shop"}.With(c.more))
			if err != nil {
				t.Fatal(err)
			}
			coretest.Fields(t, result.Value, "status", c.want, "id", "7")
			if writes := len(gitlab.Writes()); writes != 1 {
				t.Errorf("%s: %d writes", kind, writes)
			}
		}
	}
}

func TestDeleteNeedsNoRightToRead(t *testing.T) {
	gitlab := new(coretest.REST).On("GET /projects/7", 403, `{"message":"403 Forbidden"}`)
	gitlab.On("DELETE /projects/7", 202, `{}`)
	result, err := call(t, gitlab, "project.delete", action.Args{"project_id": 7})
	if err != nil || result.Value.Str("status") != "accepted" {
		t.Fatalf("got %v, %v", result, err)
	}
}

func TestRequests(t *testing.T) {
	const secret = "0123456789abcdef0123456789abcdef"
	for _, c := range []struct{ id, args, route, body string }{
		{"group.create", `{"name":"Web & Mobile team"}`,
			"POST /groups", `{"name":"Web & Mobile team","path":"web-mobile-team","visibility":"private"}`},
		{"group.create", `{"name":"Diseño","path":"design"}`,
			"POST /groups", `{"name":"Diseño","path":"design","visibility":"private"}`},
		{"group.transfer", `{"group_id":3,"parent_id":4}`, "POST /groups/3/transfer", `{"group_id":4}`},
		{"group.share_with_group", `{"group_id":3,"shared_group_id":4,"group_access":"developer"}`,
			"POST /groups/3/share", `{"group_access":30,"group_id":4}`},
		{"admin.topic_create", `{"name":"go"}`, "POST /topics", `{"name":"go","title":"go"}`},
		{"admin.custom_attr_list", `{"resource_type":"user","resource_id":5}`, "GET /users/5/custom_attributes", ``},
		{"admin.custom_attr_get", `{"resource_type":"Group","resource_id":"acme%2Fweb","key":"k"}`,
			"GET /groups/acme%2Fweb/custom_attributes/k", ``},
		{"admin.custom_attr_set", `{"resource_type":"project","resource_id":"acme/shop","key":"k","value":"v"}`,
			"PUT /projects/acme%2Fshop/custom_attributes/k", `{"value":"v"}`},
		{"admin.bulk_import_start", `{"url":"https://old.example.com","access_token":"t",
			"entities":[{"source_type":"group_entity","source_full_path":"a","destination_namespace":"b"}]}`,
			"POST /bulk_imports", `{"configuration":{"access_token":"t","url":"https://old.example.com"},` +
				`"entities":[{"destination_namespace":"b","source_full_path":"a","source_type":"group_entity"}]}`},
		{"project.integration_set", `{"project_id":7,"slug":"slack","config":{"channel":"ops"}}`,
			"PUT /projects/7/integrations/slack", `{"channel":"ops"}`},
		{"snippet.create", `{"title":"t","file_name":"a.go","content":"x"}`,
			"POST /snippets", `{"content":"x","file_name":"a.go","title":"t","visibility":"private"}`},
		{"dependency.export_create_list", `{"group_id":3}`, "POST /groups/3/dependency_list_exports", ``},
		{"project.upload_download", `{"project_id":7,"upload_id":9}`, "GET /projects/7/uploads/9", ``},
		{"project.upload_download", `{"project_id":7,"link":"![a](/uploads/` + secret + `/a.png){width=90}"}`,
			"GET /projects/7/uploads/" + secret + "/a.png", ``},
		{"group.upload_download",
			`{"group_id":3,"link":"https://gitlab.example.com/-/group/3/uploads/` + secret + `/a%C3%B1o.png?x=1"}`,
			"GET /groups/3/uploads/" + secret + "/a%C3%B1o.png", ``},
	} {
		args, err := action.ParseArgs(c.args)
		if err != nil {
			t.Fatal(err)
		}
		gitlab := new(coretest.REST).On(c.route, 200, `{"id":1}`)
		if _, err := call(t, gitlab, c.id, args); err != nil {
			t.Errorf("%s %s: %v", c.id, c.args, err)
			continue
		}
		sent := gitlab.Requests()[len(gitlab.Requests())-1]
		if sent.Method+" "+sent.Path != c.route || string(sent.Body) != c.body {
			t.Errorf("%s %s sent %s %s %s", c.id, c.args, sent.Method, sent.Path, sent.Body)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		id   string
		args action.Args
		want string
	}{
		{"group.create", action.Args{"name": "Diseño"}, "Give path too"},
		{"project.upload_download", action.Args{"project_id": 7, "link": "screen.png"}, "/uploads/SECRET/FILENAME"},
		{"project.upload_avatar", action.Args{"project_id": 7, "content_base64": "eA==", "visibility": "public"},
			`unknown parameter "visibility"`},
		{"access.invite_project", action.Args{"project_id": 7, "email": "ana@example.com", "access_level": 30},
			"already a member"},
	} {
		gitlab := new(coretest.REST).On("POST /projects/7/invitations", 201,
			`{"status":"error","message":{"ana@example.com":"already a member"}}`)
		_, err := call(t, gitlab, c.id, c.args)
		if core.ErrorCode(err) != core.Invalid || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.id, err, c.want)
		}
	}
}

func TestUpdateSettingsShowsOnlyWhatWasNamed(t *testing.T) {
	gitlab := new(coretest.REST).On("PUT /application/settings", 200,
		`{"id":1,"signup_enabled":false,"home_page_url":"x"}`)
	settings := action.Args{"signup_enabled": false, "sign_up": false}
	result, err := call(t, gitlab, "admin.settings_update", action.Args{"settings": settings})
	if err != nil {
		t.Fatal(err)
	}
	coretest.Fields(t, result.Value, "signup_enabled", "false", "home_page_url", "")
	coretest.Has(t, result.Text, "sign_up")
}

func TestUpdateSettingsTakesNamesLiterally(t *testing.T) {
	gitlab := new(coretest.REST).On("PUT /application/settings", 200, `{"id":1,"recaptcha_private_key":"hunter2"}`)
	settings := action.Args{"recaptcha*": 1, "recaptcha_private_key|@this": 1}
	result, err := call(t, gitlab, "admin.settings_update", action.Args{"settings": settings})
	if err != nil || strings.Contains(string(result.Value)+result.Text, "hunter2") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestLockStateSendsAWholeRecord(t *testing.T) {
	gitlab := new(coretest.REST).On("POST /projects/7/terraform/state/prod/lock", 200, ``)
	result, err := call(t, gitlab, "admin.terraform_state_lock", action.Args{"project_id": 7, "name": "prod"})
	if err != nil {
		t.Fatal(err)
	}
	sent := gitlab.Writes()[0].Body
	for _, name := range strings.Fields("ID Operation Info Who Version Created Path") {
		if !sent.Has(name) {
			t.Errorf("%s is missing from %s", name, sent)
		}
	}
	if id := result.Value.Str("ID"); id == "" || id != sent.Str("ID") {
		t.Errorf("sent %s and answered %s", sent, result.Value)
	}
}

func TestNewSecretsAreShownAndOldOnesAreNot(t *testing.T) {
	const answer = `{"id":1,"name":"ci","token":"glpat-s3cr3t","secret":"gloas-s3cr3t"}`
	token := action.Args{"project_id": 7, "token_id": 1}
	for _, c := range []struct {
		id, route string
		args      action.Args
		shown     bool
	}{
		{"access.token_project_rotate", "POST /projects/7/access_tokens/1/rotate", token, true},
		{"access.token_project_get", "GET /projects/7/access_tokens/1", token, false},
		{"admin.application_renew_secret", "POST /applications/1/renew-secret", action.Args{"id": 1}, true},
	} {
		result, err := call(t, new(coretest.REST).On(c.route, 200, answer), c.id, c.args)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(result.Text, "-s3cr3t") != c.shown {
			t.Errorf("%s: got %s", c.id, result.Text)
		}
	}
}

func TestCustomRolesShowOnlyWhatTheyGrant(t *testing.T) {
	gitlab := new(coretest.REST).On("GET /member_roles", 200,
		`[{"id":2,"name":"Reader","read_code":true,"remove_project":false}]`)
	result, err := call(t, gitlab, "member_role.list_instance", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := result.Value.Get("items.0"); got != `{"id":2,"name":"Reader","read_code":true}` {
		t.Errorf("got %s", got)
	}
}
