package prompt

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

var reviewPrompts = []definition{{
	name:  "summarize_mr_changes",
	title: "Summarize a merge request's changes",
	description: "Summarize a merge request from its changed files (up to 100), " +
		"each marked new, modified, deleted or renamed.",
	arguments: []argument{projectArg, mergeRequestArg},
	reads:     []string{"mr_review.changes_get", "merge_request.get"},
	build:     summarizeChanges,
	task: "Summarize what this merge request changes and why, in a few sentences. " +
		"Then list the main changes by area, and point out any that the description does not mention.",
}, {
	name:  "review_mr",
	title: "Review a merge request",
	description: "Review a merge request's code: its files (up to 100) grouped by risk, " +
		"with metrics, a review plan and every diff in full.",
	arguments: []argument{projectArg, mergeRequestArg},
	reads:     []string{"mr_review.changes_get", "merge_request.get"},
	build:     reviewChanges,
	task: "Review the diffs in the order of the plan. " +
		"Give each finding a severity (blocker, should fix, nit), its file and line, and a concrete fix. " +
		"End with a verdict: approve, or request changes.",
}, {
	name:  "suggest_mr_reviewers",
	title: "Suggest reviewers",
	description: "Suggest reviewers for a merge request from its changed files " +
		"and the project's active members other than the author (up to 100 of each).",
	arguments: []argument{projectArg, mergeRequestArg},
	reads:     []string{"mr_review.changes_get", "merge_request.get", "project.members"},
	build:     suggestReviewers,
	task: "Suggest up to three of the candidates as reviewers and explain each choice from the files and their role. " +
		"The list does not show who knows which code, so say where you are guessing.",
}, {
	name:  "mr_risk_assessment",
	title: "Assess a merge request's risk",
	description: "Rate a merge request LOW, MEDIUM, HIGH or CRITICAL by its size, new and deleted files, " +
		"sensitive paths and conflicts, from up to 100 files.",
	arguments: []argument{projectArg, mergeRequestArg},
	reads:     []string{"mr_review.changes_get", "merge_request.get"},
	build:     assessRisk,
	task: "State the risk level and explain what drives it. " +
		"Say if the files suggest another level than the points do. " +
		"Recommend the review, tests and rollout precautions that fit.",
}, {
	name:  "mr_description_quality",
	title: "Check a merge request's description",
	description: "Score how ready a merge request's description is for review: " +
		"context, linked work, tests, rollout and risk, checklists, " +
		"and the screenshots or migration notes that its files (up to 100) call for.",
	arguments: []argument{projectArg, mergeRequestArg},
	reads:     []string{"mr_review.changes_get", "merge_request.get"},
	build:     scoreDescription,
	task: "The checks look for words, so confirm each against the description. " +
		"Say whether it is ready for review, then draft a better description. " +
		"Leave a placeholder for what only the author knows.",
}}

// introduce reads a merge request with its files, and writes what it is.
func (r *report) introduce(wanted detail) (mr action.JSON, files []file, err error) {
	mr, files, err = r.readChanges(wanted)
	if err != nil {
		return "", nil, err
	}
	r.heading("Merge request !%s", mr.Str("iid"))
	r.facts([]fact{
		{"Title", mr.Str("title")},
		{"Author", authorOf(mr)},
		{"Branches", branchesOf(mr)},
		{"Status", mergeStatus(mr)},
		{"Pipeline", mr.Str("head_pipeline.status")},
		{"Reviewers", reviewersOf(mr)},
		{"Labels", labelsOf(mr)},
		{"URL", mr.Str("web_url")},
	})
	if lacksDescription(mr) {
		r.text("It has no description.")
	} else {
		r.text("Description:")
		r.fence("", mr.Str("description"))
	}
	return mr, files, nil
}

func summarizeChanges(r *report) error {
	_, files, err := r.introduce(filesOnly)
	if err != nil {
		return err
	}
	r.fileTable("Changes", files)
	return nil
}

func reviewChanges(r *report) error {
	_, files, err := r.introduce(withDiffs)
	if err != nil {
		return err
	}
	var plan []fact
	var inOrder []file
	for _, group := range reviewOrder {
		members := filtered(files, func(f file) bool { return f.group() == group })
		if len(members) == 0 {
			continue
		}
		r.fileTable(group.name, members)
		step := fmt.Sprintf("Step %d, %s", len(plan)+1, strings.ToLower(group.name))
		plan = append(plan, fact{step, group.focus})
		inOrder = append(inOrder, members...)
	}
	r.heading("Review plan")
	if len(files) == 0 {
		r.text("There are no changed files to review.")
		return nil
	}
	r.facts(plan)

	r.heading("Diffs")
	r.text("Each line starts with its number in the new file, or in the old one if it was removed.")
	for _, f := range inOrder {
		r.paragraph("### ", "File "+f.path)
		if f.diff == "" {
			r.text("No diff: %s.", cmp.Or(f.withheld, "no lines changed"))
		} else {
			r.fence("", f.diff)
		}
	}
	return nil
}

func suggestReviewers(r *report) error {
	members := r.list("the members", "project.members", nil)
	mr, files, err := r.introduce(filesOnly)
	if err != nil {
		return err
	}
	r.fileTable("Changes", files)
	candidates := members.where(func(member action.JSON) bool {
		return isActive(member) && member.Str("username") != mr.Str("author.username")
	})
	r.section("Candidates", candidates, colUsername, colName, colRole)
	return nil
}
