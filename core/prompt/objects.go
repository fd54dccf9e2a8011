package prompt

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// This file reads what GitLab's objects have in common: people, labels and places.

const maintainerLevel = 40

func textAt(path string) func(action.JSON) string {
	return func(item action.JSON) string { return item.Str(path) }
}

func isOpen(item action.JSON) bool { return item.Str("state") == "opened" }

// projectOf returns the path of an issue's or merge request's project, or else its ID.
func projectOf(item action.JSON) string {
	reference := item.Str("references.full")
	if end := strings.IndexAny(reference, "!#"); end > 0 {
		return reference[:end]
	}
	return item.Str("project_id")
}

// authorOf takes an issue, a merge request, a note, an event or a commit.
func authorOf(item action.JSON) string {
	return cmp.Or(item.Str("author.username"), item.Str("author_username"), item.Str("author_name"))
}

func usernames(users []action.JSON) []string { return mapped(users, textAt("username")) }

func assigneesOf(item action.JSON) string {
	return strings.Join(usernames(item.Items("assignees")), ", ")
}

func reviewersOf(mr action.JSON) string { return strings.Join(usernames(mr.Items("reviewers")), ", ") }

// labelsOf takes labels as names or as objects.
func labelsOf(item action.JSON) string {
	var names []string
	for _, label := range item.Items("labels") {
		names = append(names, cmp.Or(label.Str("name"), label.Str("")))
	}
	return strings.Join(names, ", ")
}

// roleOf takes a member, or a group with which a project is shared.
func roleOf(member action.JSON) string {
	names := map[int]string{
		5: "Minimal access", 10: "Guest", 15: "Planner", 20: "Reporter", 30: "Developer", 40: "Maintainer", 50: "Owner",
	}
	level := cmp.Or(member.Int("access_level"), member.Int("group_access_level"))
	return cmp.Or(names[level], fmt.Sprint("Level ", level))
}

// isActive leaves out blocked accounts and memberships that await approval.
func isActive(member action.JSON) bool {
	return member.Str("state") == "active" && member.Str("membership_state") != "awaiting"
}
