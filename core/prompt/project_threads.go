package prompt

import (
	"slices"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

func reportThreads(r *report) error {
	mrs := r.openMergeRequests(filter{"per_page": 20, "order_by": "updated_at"})
	if err := r.need(mrs); err != nil {
		return err
	}
	r.describeThreads(mrs)
	return nil
}

// describeThreads counts the threads of each merge request, and lists the unresolved.
func (r *report) describeThreads(mrs *reading) {
	threads := mapped(mrs.items, r.threadsOf)
	r.fetch()

	var counts, waiting []row
	all := reading{more: mrs.more}
	for i, mr := range mrs.items {
		reference := "!" + mr.Str("iid")
		resolvable, unresolved := threads[i].where(isResolvable), threads[i].where(isUnresolved)
		counts = append(counts, row{
			reference, mr.Str("title"), authorOf(mr), mergeStatus(mr), resolvable.count(), unresolved.count(),
		})
		if unresolved.isIncomplete() {
			all.more = true
		}
		for _, thread := range unresolved.items {
			notes := thread.Items("notes")
			first, last := notes[0], notes[len(notes)-1]
			waiting = append(waiting, row{
				reference, authorOf(first), first.Str("position.new_path"), excerpt(first.Str("body")),
				authorOf(last), r.daysSince(last.Time("created_at")),
			})
		}
	}
	r.heading("Open merge requests (%s)", mrs.count())
	r.grid(row{"MR", "Title", "Author", "Status", "Threads", "Unresolved"}, counts)
	r.heading("Unresolved threads (%s)", all.figure(len(waiting)))
	if len(waiting) == 0 && all.more {
		return // An empty table would say that there are none.
	}
	r.grid(row{"MR", "Started by", "File", "Comment", "Last word", "Idle (days)"}, waiting)
}

// threadsOf queues the read of a merge request's threads, unless it has no comments.
func (r *report) threadsOf(mr action.JSON) *reading {
	if mr.Str("user_notes_count") == "0" {
		return &reading{}
	}
	iid := mr.Str("iid")
	return r.list("the threads of !"+iid, "mr_review.discussion_list", filter{"merge_request_iid": iid})
}

func isResolvable(thread action.JSON) bool {
	return slices.ContainsFunc(thread.Items("notes"), func(note action.JSON) bool { return note.Bool("resolvable") })
}

func isUnresolved(thread action.JSON) bool {
	return slices.ContainsFunc(thread.Items("notes"), func(note action.JSON) bool {
		return note.Bool("resolvable") && !note.Bool("resolved")
	})
}
