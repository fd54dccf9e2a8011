package prompt

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

var (
	conventionalSubject = lazy.Regexp(
		`^(?i:build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(\([^()]+\))?!?: \S`)
	breakingMark = lazy.Regexp(`\A\w+(\([^()]+\))?!: |(?m)^BREAKING[ -]CHANGE: `)
	trailerLine  = lazy.Regexp(`(?mi)^([\w-]+-by|change-id|changelog): .*$`)
)

// message is a commit's message.
type message struct{ commit, whole, subject, body string }

func messageOf(commit action.JSON) message {
	whole := strings.TrimSpace(cmp.Or(commit.Str("message"), commit.Str("title")))
	subject, body, _ := strings.Cut(whole, "\n")
	return message{commit: commit.Str("short_id"), whole: whole, subject: strings.TrimSpace(subject), body: body}
}

func (m message) isConventional() bool { return conventionalSubject().MatchString(m.subject) }

func (m message) isBreaking() bool { return breakingMark().MatchString(m.whole) }

func (m message) hasBody() bool {
	words := strings.Fields(trailerLine().ReplaceAllString(m.body, ""))
	return len(words) >= 5
}

func (m message) linksWork() bool { return linksWork(m.whole) }

func (m message) hasLongSubject() bool { return utf8.RuneCountInString(m.subject) > 72 }

func (m message) cells() row {
	tick := func(holds bool) string {
		if holds {
			return "yes"
		}
		return ""
	}
	return row{
		m.commit,
		excerpt(m.subject),
		tick(m.isConventional()),
		tick(m.isBreaking()),
		tick(m.hasBody()),
		tick(m.linksWork()),
		tick(m.hasLongSubject()),
	}
}

func auditCommits(r *report) error {
	comparison := r.comparison()
	if err := r.need(comparison); err != nil {
		return err
	}
	commits := commitsOf(comparison)
	messages := mapped(withoutMerges(commits.items), messageOf)
	count := func(test func(message) bool) string { return strconv.Itoa(len(filtered(messages, test))) }
	proportion := func(test func(message) bool) string {
		if len(messages) == 0 {
			return ""
		}
		n := len(filtered(messages, test))
		return fmt.Sprintf("%d of %d (%d%%)", n, len(messages), percent(n, len(messages)))
	}
	r.facts([]fact{
		{"Commits", commits.count()},
		{"Merge commits, not judged", strconv.Itoa(len(commits.items) - len(messages))},
		{"Conventional Commits", proportion(message.isConventional)},
		{"Breaking changes", count(message.isBreaking)},
		{"With a body of 5 words or more", proportion(message.hasBody)},
		{"With linked work", proportion(message.linksWork)},
		{"Subjects over 72 characters", count(message.hasLongSubject)},
	})
	r.heading("Messages")
	header := row{"Commit", "Subject", "Conventional", "Breaking", "Body", "Linked work", "Subject over 72"}
	r.grid(header, mapped(messages, message.cells))
	return nil
}
