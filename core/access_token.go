package core

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/grant"
)

const (
	tokenPath = "/personal_access_tokens/self"
	// notGranted is the error with which GitLab asks for a fine-grained permission.
	notGranted = "insufficient_granular_scope"
)

// token is what GitLab tells of the credential: nothing, for OAuth and job tokens.
type token struct {
	name, expiresAt string
	scopes          action.JSON
	fineGrained     bool
	// A fine-grained token has its grant, or else the reason why not.
	grant      *grant.Grant
	unreadable error
}

func (t token) hasScope(scope string) bool { return strings.Contains(string(t.scopes), `"`+scope+`"`) }

// onlyReads reports whether the token has read_api and no scope that lets it
// write through the API.
func (t token) onlyReads() bool {
	writing := []string{"api", "create_runner", "manage_runner", "self_rotate"}
	return t.hasScope("read_api") && !slices.ContainsFunc(writing, t.hasScope)
}

func (a *access) knownToken(ctx context.Context) token {
	t, _ := a.token.get(ctx, a.clock, a.options.Revalidate, func(ctx context.Context) (token, error) {
		t, shown, err := a.readToken(ctx)
		if last := a.token.last(); last.grant != nil && !shown {
			return last, err
		}
		return t, err
	})
	return t
}

// readToken also reports whether GitLab showed what the token may do.
func (a *access) readToken(ctx context.Context) (t token, shown bool, err error) {
	out, err := a.link.get(ctx, &Request{Method: "GET", Path: tokenPath})
	if reasonOf(err) == notGranted {
		why := errors.New("the token may not read its own grant, which takes Personal Access Token: Read (user)")
		return token{fineGrained: true, unreadable: why}, false, nil
	}
	if err != nil {
		return token{}, false, unlessRefusal(err)
	}
	// The copies let go of GitLab's whole answer.
	record := out.Value
	t = token{
		name:      strings.Clone(record.Str("name")),
		expiresAt: strings.Clone(record.Str("expires_at")),
		scopes:    action.JSON(strings.Clone(string(record.Get("scopes")))),
	}
	if t.fineGrained = t.hasScope("granular"); !t.fineGrained {
		return t, t.scopes != "", nil
	}
	go a.knownMetadata(ctx) // the version is wanted next
	if !record.Has("granular_scopes") && record.Has("id") {
		out, err = a.probe(ctx, "/personal_access_tokens/"+url.PathEscape(record.Str("id")), nil)
		record = out.Value
	}
	t.grant, t.unreadable = grant.Parse(record.Get("granular_scopes"))
	return t, record.Has("granular_scopes"), err
}

func reasonOf(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Reason
	}
	return ""
}

// grantDecides returns what a fine-grained token's grant decides, and why.
func (a *access) grantDecides(t token, known knowledge) (grant.Decides, string) {
	switch {
	case a.options.IgnoreScopes:
		return grant.Nothing, a.options.Names.IgnoreScopes + " is set"
	case t.grant == nil:
		return grant.Nothing, t.unreadable.Error()
	}
	return grant.DecidesOn(known.metadata().Str("version"))
}

// byToken judges an entry by the token's scopes or its grant.
func (a *access) byToken(entry *Entry, known knowledge) *Withholding {
	if a.options.IgnoreScopes {
		return nil
	}
	t := known.token()
	if entry.Kind != action.Read && t.onlyReads() {
		return entry.withholding("scope",
			"it writes, and the token has only the read_api scope. Use a token with the api scope.")
	}
	if t.grant == nil {
		return nil
	}
	decides, why := a.grantDecides(t, known)
	if decides == grant.Nothing {
		return nil
	}
	refusal := t.grant.Judge(entry.needs())
	if refusal == nil {
		return nil
	}
	withheld := entry.withholding(refusal.Cause, refusal.Reason)
	withheld.Callable = decides == grant.Listing || refusal.Public
	if decides == grant.Listing {
		withheld.Message += " A call still goes to GitLab, because " + why + "."
	} else if refusal.Public {
		withheld.Message += " A call still goes to GitLab, which serves it for a public project or group."
	}
	return withheld
}

// learnToken starts to read an unknown token, and does not wait.
func (a *access) learnToken(ctx context.Context) {
	if _, known := a.token.peek(); !known {
		go a.knownToken(ctx)
	}
}

// explainGrant tells a fine-grained token's part in how a call ended: the
// permissions to add, or what GitLab left out of a GraphQL answer in silence.
func (a *access) explainGrant(
	ctx context.Context, entry *Entry, operations []string, out action.Output, err error,
) (action.Output, error) {
	code := ErrorCode(err)
	if err != nil && code != NotFound && code != Forbidden {
		return out, err
	}
	t, known := a.token.peek()
	if !known && (operations != nil || reasonOf(err) == notGranted) {
		t = a.knownToken(ctx)
	}
	if !t.fineGrained {
		return out, err
	}
	// A read that left before the token was known ends as the later ones will.
	if (err != nil || operations != nil) && entry.Kind == action.Read {
		if refusal := a.refusal(ctx, entry); refusal != nil {
			return out, refusal
		}
	}
	var gaps []string
	for _, operation := range operations {
		gaps = append(gaps, t.grant.Gaps(operation)...)
	}
	notice := "With this fine-grained token, empty may not mean none: " + strings.Join(gaps, ". ") + "."
	switch {
	case err == nil && gaps != nil:
		out.Notices = append(out.Notices, notice)
	case gaps != nil:
		err = fmt.Errorf("%w %s", err, notice)
	case code == NotFound:
		hint := "A project or group outside the fine-grained token's grant looks the same."
		if refusal := t.grant.Judge(entry.needs()); refusal != nil && t.grant != nil {
			hint = "It may be hidden because " + refusal.Reason
		}
		err = fmt.Errorf("%w %s", err, hint)
	}
	return out, err
}
