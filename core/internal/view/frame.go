package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/param"
)

// nextCall is a call that continues a result.
type nextCall struct {
	Action string      `json:"action"`
	Params action.Args `json:"params"`
}

// frame is a result's value with what we say around it.
type frame struct {
	notices     []string
	nextCall    *nextCall
	value       action.JSON
	page        *action.Page
	resourceURI string
	next        []string
}

// frame surrounds a part of the value. If another part follows, next is its bookmark.
func (in *Input) frame(part action.JSON, next string) frame {
	f := frame{value: part, resourceURI: in.ResourceURI, next: in.Next, page: in.page(part, next != "")}
	if in.Demo {
		f.notices = append(f.notices, DemoNotice)
	}
	change := in.Output.Continue
	switch {
	case next == "":
	case in.Action.Kind == action.Read:
		f.notices = append(f.notices, "Cut to the size limit. next_call gives the rest.")
		change = action.Args{param.ContinueFrom: next}
	case in.Preview:
		f.notices = append(f.notices, "Cut to the size limit.")
	default:
		f.notices = append(f.notices, "The write is done, and its answer is cut to the size limit. Do not repeat it.")
	}
	// The next call and the action's notices may each take this much.
	share := in.Budget / 4
	if len(change) > 0 {
		args := in.Args.With(action.Args{param.ContinueFrom: nil})
		f.nextCall = &nextCall{in.Action.ID, args.With(change)}
		if wireSize(action.Marshal(f.nextCall)) > share {
			f.nextCall.Params = change
			f.notices = append(f.notices, "Add the params of next_call to those of this call.")
		}
	}
	for _, notice := range in.Output.Notices {
		if share > 0 && !slices.Contains(f.notices, notice) {
			f.notices = append(f.notices, fmt.Sprintf("%.*s", share, notice))
			share -= wireSize(action.Marshal(notice))
		}
	}
	if in.Action.Kind == action.Read {
		f.notices = append(f.notices, in.Masker.notices(part)...)
		if holdsProse(part) {
			f.notices = append(f.notices, DataNotice)
		}
	}
	return f
}

// page says where a part of a list stands.
func (in *Input) page(part action.JSON, isCut bool) *action.Page {
	if !part.IsArray() {
		return in.Output.Page
	}
	var page action.Page
	if in.Output.Page != nil {
		page = *in.Output.Page
	} else if fromTheStart := in.Args.Int("page") <= 1 && !in.Args.Has("cursor"); fromTheStart {
		page.TotalItems = new(in.Output.Value.Int("#"))
	}
	if isCut {
		// The next page would skip the rest of this one.
		page.HasMore, page.NextPage, page.NextCursor = true, 0, ""
	}
	return &page
}

func holdsProse(value action.JSON) bool {
	for name, member := range value.Members() {
		if isProse(name) || holdsProse(member) {
			return true
		}
	}
	return value.IsArray() && slices.ContainsFunc(value.Items(""), holdsProse)
}

func (f frame) structured() action.JSON {
	var members []string
	add := func(name string, value any, present bool) {
		if present {
			members = append(members, `"`+name+`":`+string(action.Marshal(value)))
		}
	}
	add("notices", f.notices, f.notices != nil)
	add("next_call", f.nextCall, f.nextCall != nil)
	if f.value.IsArray() {
		members = append(members, `"items":`+string(f.value))
	} else if f.value != "{}" {
		members = append(members, string(f.value[1:len(f.value)-1]))
	}
	add("pagination", f.page, f.page != nil)
	add("resource_uri", f.resourceURI, f.resourceURI != "")
	add("next_steps", f.next, len(f.next) > 0)
	return action.JSON("{" + strings.Join(members, ",") + "}")
}

func (f frame) markdown() string {
	var m Markdown
	for _, notice := range f.notices {
		m.Line("> " + inline(notice))
	}
	if f.nextCall != nil {
		m.Line("> next_call: " + inline(string(action.Marshal(f.nextCall))))
	}
	if m.Len() > 0 {
		m.WriteByte('\n')
	}
	items := f.value.Items("")
	if f.page != nil {
		m.Line(describePage(len(items), f.value.IsArray(), f.page))
	}
	if len(items) > 0 {
		m.WriteByte('\n')
		m.list(items, 0)
	} else if f.value.IsObject() && f.value != "{}" {
		m.Object(f.value)
	}
	if f.resourceURI != "" {
		m.WriteString("\nResource: " + f.resourceURI + "\n")
	}
	if len(f.next) > 0 {
		m.WriteString("\nNext steps: " + strings.Join(f.next, ", ") + "\n")
	}
	return m.String()
}

func describePage(shown int, isList bool, p *action.Page) string {
	var parts []string
	add := func(present bool, format string, args ...any) {
		if present {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(isList, "%d shown", shown)
	if p.TotalItems != nil {
		add(true, "%d in all", *p.TotalItems)
	}
	add(p.Page > 0 && p.TotalPages > 0, "page %d of %d", p.Page, p.TotalPages)
	add(p.Page > 0 && p.TotalPages == 0, "page %d", p.Page)
	add(p.NextCursor != "", "more with cursor=%q", p.NextCursor)
	add(p.NextPage > 0, "more with page=%d", p.NextPage)
	add(p.HasMore && p.Next() == nil, "more follow")
	add(!p.HasMore, "no more")
	return "Items: " + strings.Join(parts, ", ") + "."
}
