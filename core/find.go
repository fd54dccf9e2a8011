package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/search"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/spelling"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/view"
)

const (
	maxQueryLength = 256
	defaultMatches = 5
	maxMatches     = 50
	// usualFindBytes is the size up to which further matches get their schema.
	// An answer travels twice, as text and as a value.
	usualFindBytes = 2800

	noMatchNotice = "No action matches. Name a thing and a verb, such as: list merge requests."
	bulkNotice    = "scan and each answer this in one call. Add the names and dates that you mean, as params " +
		`or in scan.where, such as "created_at > 7 days ago".`
)

type match struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Destructive bool   `json:"destructive"`
	Tool        string `json:"tool,omitempty"`
	Withheld    string `json:"withheld,omitempty"`
	// NeedsTier marks a paid action that can be called, under a tier that is only guessed.
	NeedsTier      string      `json:"needs_tier,omitempty"`
	RequiredParams []string    `json:"required_params"`
	SchemaURI      string      `json:"schema_uri"`
	Example        example     `json:"example"`
	InputSchema    action.JSON `json:"input_schema,omitempty"`
}

type example struct {
	Action string      `json:"action"`
	Params action.Args `json:"params"`
}

type matches struct {
	Notices []string `json:"notices,omitempty"`
	Query   string   `json:"query"`
	Count   int      `json:"count"`
	Results []match  `json:"results"`
}

// Find ranks the actions for a plain sentence, an ID or a pasted URL, and
// returns up to limit of them (5 by default, 50 at most), each with a call to
// fill in. Withheld matches are marked, as far as Withheld can tell within ctx.
func (s *Session) Find(ctx context.Context, query string, limit int) (*Result, error) {
	return s.Search(ctx, Query{Text: query, Limit: limit})
}

// Query is a search for actions.
type Query struct {
	// Text and Limit are as in Find.
	Text  string
	Limit int
	// ToolFor, if set, names the tool that runs each match.
	ToolFor func(*Entry) string
}

// Search is Find with more choices.
func (s *Session) Search(ctx context.Context, q Query) (result *Result, err error) {
	defer s.tidyError(&err)
	query, limit := strings.TrimSpace(q.Text), q.Limit
	if query == "" || utf8.RuneCountInString(query) > maxQueryLength {
		return nil, Errorf(Invalid, "query must say in 1 to %d characters what you want to do.", maxQueryLength)
	}
	if limit = min(limit, maxMatches); limit <= 0 {
		limit = defaultMatches
	}
	found := matches{Query: query, Results: []match{}}
	if s.conn.Demo {
		found.Notices = append(found.Notices, view.DemoNotice)
	}
	asked, err := s.splitReference(query)
	if err != nil {
		found.Notices = append(found.Notices, fmt.Sprintf("The URL was left aside: %v.", err))
	}
	wish := s.engine.index().Wish(asked.sentence)
	for _, id := range s.engine.rank(asked.sentence, cmp.Or(asked.name, asked.pasted.Action), limit) {
		entry := s.engine.byName[id]
		m := s.match(ctx, entry, asked.pasted)
		if ready := wish.Ready(search.Call{Action: id, Params: m.Example.Params, Paged: isPaged(entry)}); ready != nil {
			m.Example.Params = ready
		}
		if q.ToolFor != nil {
			m.Tool = q.ToolFor(entry)
		}
		found.Results = append(found.Results, m)
	}
	if slices.ContainsFunc(found.Results, match.isBulk) {
		found.Notices = append(found.Notices, bulkNotice)
	}
	if here, ok := locate(ctx, s.conn.Checkout); ok && s.engine.options.DefaultProject == "" {
		notice := "Without project_id, a call goes to the checkout's project, " + here.Project + "."
		found.Notices = append(found.Notices, notice)
	}
	s.engine.fitMatches(&found)
	if found.Count = len(found.Results); found.Count == 0 {
		found.Notices = append(found.Notices, noMatchNotice)
	}
	return &Result{Value: action.Marshal(found), Text: found.markdown(), Shape: List}, nil
}

func isPaged(entry *Entry) bool {
	return entry.Kind == action.Read && entry.spec().Find("per_page") != nil
}

func (m match) isBulk() bool { return m.Example.Params.Has("scan") || m.Example.Params.Has("each") }

// fitMatches drops the matches that are over the size limit, and adds the schemas that there is room for.
func (e *Engine) fitMatches(found *matches) {
	size, budget := len(action.Marshal(found)), e.options.MaxResultBytes*9/10
	for size > budget && len(found.Results) > 1 {
		found.Results = found.Results[:len(found.Results)-1]
		size = len(action.Marshal(found))
	}
	for i, m := range found.Results {
		if i > 0 {
			budget = min(budget, usualFindBytes)
		}
		if size >= budget {
			break
		}
		if schema := e.byName[m.ID].Schema(); size+len(schema) <= budget {
			found.Results[i].InputSchema = schema
			size += len(`,"input_schema":`) + len(schema)
		}
	}
}

// splitQuery is a query without its URL or reference.
type splitQuery struct {
	// The sentence has the sort of thing in the reference's place, and the name has nothing.
	sentence, name string
	pasted         reference.Reference
}

// splitReference takes a URL or a reference such as acme/shop!8 out of a query.
func (s *Session) splitReference(query string) (split splitQuery, err error) {
	var sentence, name []string
	for word := range strings.FieldsSeq(query) {
		bare := strings.Trim(word, "\"'`(),.?")
		if short, ok := reference.Short(bare); ok {
			split.pasted = short
		} else if reference.IsURL(bare) {
			split.pasted, err = reference.URL(bare, s.conn.URL)
		} else {
			sentence, name = append(sentence, word), append(name, bare)
			continue
		}
		domain, verb, _ := strings.Cut(split.pasted.Action, ".")
		part := verb[:max(0, strings.LastIndex(verb, "_"))] // "file", of repository.file_get
		punctuation := word[len(strings.TrimRight(word, ",.?")):]
		sentence = append(sentence, "somereference", domain, part+punctuation)
	}
	split.sentence, split.name = strings.Join(sentence, " "), strings.Join(name, " ")
	return split, err
}

// rank puts an action that is named outright first, then the matches of the sentence.
func (e *Engine) rank(sentence, name string, limit int) []string {
	named, ok := e.Entry(name)
	if !ok {
		return e.index().Search(sentence, limit)
	}
	isNamed := func(id string) bool { return id == named.ID || id == named.AliasOf }
	others := slices.DeleteFunc(e.index().Search(sentence, limit), isNamed)
	return append([]string{named.ID}, others[:min(len(others), limit-1)]...)
}

func (s *Session) match(ctx context.Context, entry *Entry, pasted reference.Reference) match {
	m := match{
		ID: entry.ID, Description: entry.Summary, Destructive: entry.Kind == action.Destructive,
		RequiredParams: []string{}, SchemaURI: "gitlab://tools/" + entry.ID,
		Example: example{entry.ID, entry.spec().Example(nil)},
	}
	for _, p := range entry.Params() {
		if p.Required {
			m.RequiredParams = append(m.RequiredParams, p.Name)
		}
	}
	switch withheld := s.Withheld(ctx, entry); {
	case withheld == nil:
	case withheld.Cause == "tier" && withheld.Callable:
		m.NeedsTier = entry.Tier.String()
	default:
		m.Withheld = withheld.Message
	}
	if named := (action.Args{}); pasted.Action != "" && entry.spec().Fill(named, pasted) == nil {
		m.Example.Params = entry.spec().Example(named)
	}
	return m
}

func (found matches) markdown() string {
	var m view.Markdown
	for _, notice := range found.Notices {
		m.Line("> " + notice)
	}
	for i, result := range found.Results {
		m.Line(fmt.Sprintf("%d. %s: %s", i+1, result.ID, result.Description))
		if result.Destructive {
			m.Line("   Destructive: needs confirm.")
		}
		if result.Withheld != "" {
			m.Line("   Withheld: " + result.Withheld)
		}
		if result.NeedsTier != "" {
			m.Line("   Needs the " + result.NeedsTier + " tier. GitLab judges a call.")
		}
		if result.Tool != "" {
			m.Line("   Tool: " + result.Tool)
		}
		m.Line("   Call: " + string(action.Marshal(result.Example)))
		m.Line("   Schema: " + cmp.Or(string(result.InputSchema), "search for "+result.ID))
	}
	return m.String()
}

// unknownAction suggests up to five IDs for a name that is none.
func (e *Engine) unknownAction(name string) error {
	name = fmt.Sprintf("%.100s", name)
	ids := make([]string, len(e.entries))
	for i, entry := range e.entries {
		ids[i] = entry.ID
	}
	similar := e.index().Search(strings.TrimPrefix(name, "gitlab_"), defaultMatches)
	if near := spelling.Nearest(name, ids); near != "" {
		similar = slices.DeleteFunc(similar, func(id string) bool { return id == near })
		similar = append([]string{near}, similar[:min(len(similar), defaultMatches-1)]...)
	}
	if len(similar) == 0 {
		return Errorf(UnknownAction, "There is no action %q. Search for one by what it does.", name)
	}
	return Errorf(UnknownAction, "There is no action %q. Did you mean %s?", name, strings.Join(similar, ", "))
}
