package param

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func sampleSpec() *Spec {
	return NewSpec(&action.Action{ID: "x.update", Kind: action.Write,
		Route: "PUT /projects/{project_id}/things/{issue_iid}", Params: []action.Param{
			{Name: "issue_iid", Type: action.Integer},
			{Name: "content", Type: action.String},
			{Name: "ratio", Type: action.Number},
			{Name: "squash", Type: action.Boolean},
			{Name: "iids", Type: action.Array, Items: &action.Param{Type: action.Integer}},
			{Name: "edits", Type: action.Array,
				Items: &action.Param{Type: action.Object,
					Fields: []action.Param{{Name: "line", Type: action.Integer, Required: true}}}},
		}})
}

// A client that sends any value as JSON text gets the same arguments.
func TestStringifiedValuesMeanTheSame(t *testing.T) {
	r, spec := rand.New(rand.NewPCG(7, 8)), sampleSpec()
	for range 300 {
		clean := action.Args{
			"project_id": "a/b", "issue_iid": r.Int64(), "ratio": r.Float64(), "squash": r.IntN(2) == 0,
			"content": string(action.Marshal([]int{r.Int()})), "iids": []int64{r.Int64(), r.Int64()},
			"edits": []action.Args{{"line": r.Int64()}},
		}
		mangled := clean.With(nil)
		for name, value := range clean {
			if _, isText := value.(string); !isText && r.IntN(2) == 0 {
				mangled[name] = string(action.Marshal(value))
			}
		}
		if got, _, err := spec.Prepare(mangled, Setting{}); err != nil || action.Marshal(got) != action.Marshal(clean) {
			t.Fatalf("%v became %v (%v)", mangled, got, err)
		}
	}
}

// Whatever is accepted is JSON, and is accepted unchanged a second time.
func FuzzPrepare(f *testing.F) {
	f.Add(`{"project":"a%2Fb","iid":"#5","iids":"1,2","edits":"{\"line\":\"3\"}","squash":"No","ratio":"1e3"}`)
	f.Add(`{"url":"https://g.example.com/a/b/-/issues/5","content":7,"iids":[null,[1]]}`)
	spec, setting := sampleSpec(), Setting{BaseURL: "https://g.example.com"}
	f.Fuzz(func(t *testing.T, text string) {
		given, err := action.ParseArgs(text)
		if err != nil {
			return
		}
		once, _, err := spec.Prepare(given, setting)
		if err != nil {
			return
		}
		if !json.Valid([]byte(action.Marshal(once))) {
			t.Fatalf("%v is not JSON", once)
		}
		once["project_id"] = "a/b" // decoded once by design
		if twice, _, err := spec.Prepare(once, setting); err != nil || action.Marshal(twice) != action.Marshal(once) {
			t.Fatalf("%v became %v (%v)", once, twice, err)
		}
	})
}
