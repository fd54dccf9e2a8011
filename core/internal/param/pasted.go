package param

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/reference"
)

// Finder asks GitLab what an address leaves open. The arguments hold the
// identifiers that are known so far.
type Finder interface {
	// Ref returns the longest of the tree's refs that exists, or else the shortest.
	Ref(args action.Args, tree reference.Tree) (string, error)
	// Thread returns the ID of the discussion that a comment is in.
	Thread(args action.Args, note string) (string, error)
}

// DiscussionID is the parameter that a link to a comment can stand for.
const DiscussionID = "discussion_id"

// uploadLink is the parameter that takes an attachment's link in any form. The
// action's code reads one that is no address on this instance.
const uploadLink = "link"

// homes are the parameters that can take a reference's project or group.
var homes = []string{
	"project_id", "project_path", "project_full_path", "full_path", "namespace_path", "group_id", "group_path",
}

// Home returns the parameter for the project or group that the action works
// in, or with a prefix such as "target_" for its second one.
func (s *Spec) Home(prefix string) string {
	for _, name := range homes {
		if _, ok := s.Refs[prefix+name]; ok {
			return prefix + name
		}
	}
	return ""
}

// takeURL removes and returns the address that was given as "url" to an action
// without such a parameter.
func (s *Spec) takeURL(given action.Args, base string) string {
	address := reference.Complete(given.Str("url"), base)
	if !reference.IsURL(address) || s.Find("url") != nil {
		return ""
	}
	delete(given, "url")
	return address
}

// expandPasted replaces the URLs and references among the identifiers with what
// they name, and fills in the other identifiers, from address too.
func (s *Spec) expandPasted(args action.Args, address string, setting Setting) (notices []string, err error) {
	// All are taken out first, so that none is compared with another's raw text.
	var pastes []*paste
	for _, p := range s.Params {
		text, _ := args[p.Name].(string)
		if text == "" || s.Action.Raw {
			continue
		}
		found, ok, err := s.readPasted(p, text, setting.BaseURL)
		if err != nil && p.Name != uploadLink {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		if ok {
			delete(args, p.Name)
			pastes = append(pastes, s.newPaste(args, found, p.Name, setting.Finder))
		}
	}
	if address != "" {
		found, err := reference.URL(address, setting.BaseURL)
		if err != nil {
			return nil, err
		}
		pastes = append(pastes, s.newPaste(args, found, "", setting.Finder))
	}
	for _, p := range pastes {
		if err := p.fill(); err != nil {
			return nil, err
		}
		if p.source != "" && p.source != uploadLink && !args.Has(p.source) {
			return nil, fmt.Errorf("%s: that reference does not give a %s. The action %s shows what it names",
				p.source, p.source, p.found.Action)
		}
		notices = append(notices, p.notices()...)
	}
	return notices, nil
}

// readPasted reads a parameter's text, if it is a reference of a sort that the parameter takes.
func (s *Spec) readPasted(p action.Param, text, base string) (found reference.Reference, ok bool, err error) {
	isNamespace := s.Refs[p.Name].Target.IsNamespace()
	isNumbered := p.Type == action.Integer || strings.HasSuffix(p.Name, "_iid")
	if isNamespace || isNumbered || p.Name == uploadLink {
		text = reference.Complete(text, base)
	}
	takesURL := isNamespace || isNumbered || p.In == "path" || p.Name == uploadLink ||
		slices.Contains(reference.RefNames(), p.Name)
	switch {
	case takesURL && reference.IsURL(text):
		found, err = reference.URL(text, base)
		return found, err == nil, err
	case isNamespace && reference.IsRemote(text):
		path, otherHost := reference.Remote(text, base)
		if otherHost != "" {
			return found, false, fmt.Errorf("the remote is on %.80q, but this server talks to %s. "+
				"If that is another name for it, give only the path, such as group/project", otherHost, base)
		}
		return reference.Reference{Namespace: path, Action: "project.get"}, path != "", nil
	case isNumbered || isNamespace:
		found, ok = reference.Short(text)
		return found, ok && (isNumbered || found.Namespace != ""), nil
	}
	return found, false, nil
}

// Fill sets the arguments that a reference gives, without asking GitLab. Where
// that would take asking, the argument is the address itself.
func (s *Spec) Fill(args action.Args, found reference.Reference) error {
	return s.newPaste(args, found, "", nil).fill()
}

// FullPath accepts a project or group path as typed or already URL-encoded.
// No path holds a percent sign, so decoding is never wrong.
func FullPath(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		text = decoded
	}
	return strings.TrimSuffix(strings.Trim(text, "/\"' \t\r\n"), ".git")
}
