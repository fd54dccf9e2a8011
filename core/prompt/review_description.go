package prompt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/lazy"
)

var (
	// boilerplate is what a template has before anyone fills it in: comments, headings and unticked boxes.
	boilerplate = lazy.Regexp(`(?m)<!--(?s:.*?)-->|^\s*#+\s.*$|^\s*[-*+] \[ \].*$`)
	checkbox    = lazy.Regexp(`(?m)^\s*(?:[-*+]|\d+\.) \[([ xX])\]`)

	gitLabReference = lazy.Regexp(`[#!&]\d+\b|/(issues|merge_requests|epics|work_items)/\d+`)
	// trackerKey is like SHOP-12, and so is a standardName.
	trackerKey   = lazy.Regexp(`(?m)(^\[?|[\s(\[/])[A-Z]{2,10}-\d+\b`)
	standardName = lazy.Regexp(`\b(UTF|SHA|ISO|RFC|AES|TLS|HTTP)-\d+`)

	testWords      = lazy.Regexp(`(?i)\b(tests?|tested|testing|verified|specs?|coverage|QA)\b`)
	riskWords      = lazy.Regexp(`(?i)\b(roll(s|ed)? ?(out|back)|(deploy|revert|risk)\w*|flags?|breaking|downtime)\b`)
	migrationWords = lazy.Regexp(`(?i)\b(migrat\w+|schema|backfill\w*)\b`)
	picture        = lazy.Regexp(`(?i)!\[[^\]]*\]\(|<(img|video)\b`)
)

func scoreDescription(r *report) error {
	mr, files, err := r.introduce(filesOnly)
	if err != nil {
		return err
	}
	written := boilerplate().ReplaceAllString(mr.Str("description"), "")
	screenshots := check{
		name: "Screenshots, if interface files change", weight: 10, passed: picture().MatchString(written),
	}
	migrationNotes := check{
		name: "Migration notes, if migrations change", weight: 10, passed: migrationWords().MatchString(written),
	}
	r.scorecard([]check{
		{name: "Context: 20 words or more", weight: 25, passed: len(strings.Fields(written)) >= 20},
		{name: "Linked work", weight: 20, passed: linksWork(written)},
		{name: "Test evidence", weight: 20, passed: testWords().MatchString(written)},
		{name: "Rollout or risk notes", weight: 15, passed: riskWords().MatchString(written)},
		checklistCheck(mr.Str("description")),
		screenshots.skippedIf(!slices.ContainsFunc(files, file.isInterface), "not needed"),
		migrationNotes.skippedIf(!slices.ContainsFunc(files, file.isMigration), "not needed"),
	})
	r.fileTable("Changes", files)
	return nil
}

func checklistCheck(description string) check {
	boxes := checkbox().FindAllStringSubmatch(description, -1)
	ticked := 0
	for _, box := range boxes {
		if mark := box[1]; mark != " " {
			ticked++
		}
	}
	return check{
		name:   fmt.Sprintf("A checklist, all ticked (%d of %d)", ticked, len(boxes)),
		weight: 10,
		passed: len(boxes) > 0 && ticked == len(boxes),
	}
}

// linksWork reports whether a text refers to an issue, a merge request or an epic.
func linksWork(text string) bool {
	text = standardName().ReplaceAllString(text, "")
	return gitLabReference().MatchString(text) || trackerKey().MatchString(text)
}
