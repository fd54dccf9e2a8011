// Package version fits a request to a GitLab that is older than its parameters.
package version

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Version is a release of GitLab. The zero value is an unknown one.
type Version struct{ Major, Minor int }

// Parse reads "18.9" or "18.9.2-ee", and gives the zero Version for anything else.
func Parse(text string) Version {
	major, rest, _ := strings.Cut(text, ".")
	minor, _, _ := strings.Cut(strings.ReplaceAll(rest, "-", "."), ".")
	var v Version
	var majorErr, minorErr error
	v.Major, majorErr = strconv.Atoi(major)
	v.Minor, minorErr = strconv.Atoi(minor)
	if majorErr != nil || minorErr != nil {
		return Version{}
	}
	return v
}

// Known reports whether GitLab told its version.
func (v Version) Known() bool { return v != Version{} }

// Before reports whether v is known to be older than the version in text.
func (v Version) Before(text string) bool {
	other := Parse(text)
	return v.Known() && cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor)) < 0
}

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Fitted is a request's arguments as an instance can take them.
type Fitted struct {
	// Args lacks the parameters that the instance lacks.
	Args action.Args
	// Renamed holds the translated ones, under GitLab's older names.
	Renamed map[string]any
	Notices []string

	filters []filter
}

type filter struct {
	name  string
	value action.JSON
	keep  func(item, value action.JSON) bool
}

// Fit translates each argument that is newer than the instance, or takes it
// over as a filter, or fails. It asks for the version only if one may be.
func Fit(params []action.Param, args action.Args, instance func() Version) (Fitted, error) {
	fitted := Fitted{Args: args}
	for _, p := range params {
		if p.Local || !args.Has(p.Name) {
			continue
		}
		name, since := newest(p, args[p.Name])
		if since == "" {
			continue
		}
		if have := instance(); have.Before(since) {
			if err := fitted.replace(p, name, since, have); err != nil {
				return fitted, err
			}
		} else if !have.Known() && !isOwnDefault(p, args) {
			fitted.Notices = append(fitted.Notices,
				fmt.Sprintf("GitLab did not tell its version. Before %s it ignores %s.", since, name))
		}
	}
	return fitted, nil
}

func (f *Fitted) replace(p action.Param, name, since string, have Version) error {
	switch older := p.Older; {
	case older != nil && older.Keep != nil:
		f.filters = append(f.filters, filter{p.Name, f.Args.JSON(p.Name), older.Keep})
	case older != nil && older.Wire != "":
		if f.Renamed == nil {
			f.Renamed = map[string]any{}
		}
		f.Renamed[older.Wire] = f.Args[p.Name]
		if value, ok := older.Values[f.Args.Str(p.Name)]; ok {
			f.Renamed[older.Wire] = value
		}
	case !isOwnDefault(p, f.Args):
		return fmt.Errorf("%s needs GitLab %s, and this instance runs %s. Leave it out", name, since, have)
	}
	f.Args = f.Args.With(action.Args{p.Name: nil})
	return nil
}

// isOwnDefault reports whether the value is the action's and not the caller's.
func isOwnDefault(p action.Param, args action.Args) bool {
	return p.Default != "" && args.Str(p.Name) == p.Default
}

// newest returns the latest version that a value needs, by its parameter or a
// field inside it, and the name of that one.
func newest(p action.Param, value any) (name, since string) {
	name, since = p.Name, p.Since
	consider := func(inner action.Param, value any) {
		innerName, innerSince := newest(inner, value)
		if innerSince != "" && (since == "" || Parse(since).Before(innerSince)) {
			name, since = strings.TrimSuffix(p.Name+"."+strings.TrimPrefix(innerName, "."), "."), innerSince
		}
	}
	switch value := value.(type) {
	case []any:
		for i := 0; p.Items != nil && i < len(value); i++ {
			consider(*p.Items, value[i])
		}
	case map[string]any:
		for _, field := range p.Fields {
			if value[field.Name] != nil && !field.Local {
				consider(field, value[field.Name])
			}
		}
	}
	return name, since
}

// Apply filters a list as GitLab could not, and adds the notices.
func (f Fitted) Apply(out *action.Output) {
	out.Notices = append(out.Notices, f.Notices...)
	if f.filters == nil || !out.Value.IsArray() {
		return
	}
	items := append([]action.JSON{}, out.Value.Items("")...)
	for _, by := range f.filters {
		items = slices.DeleteFunc(items, func(item action.JSON) bool { return !by.keep(item, by.value) })
		if out.Page != nil && out.Page.HasMore {
			out.Notices = append(out.Notices,
				"This GitLab cannot filter by "+by.name+", so it was done here. A page can be short or empty.")
		}
	}
	out.Value = action.Marshal(items)
	if out.Page != nil {
		out.Page.TotalItems = nil // GitLab counted the others too.
	}
}
