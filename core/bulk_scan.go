package core

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/pager"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/parallel"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/scan"
)

// scanning is one scan, of one list or of those of several targets together.
type scanning struct {
	bulk  *bulk
	entry *Entry
	args  bulkArgs
	query *scan.Query
	// targets is nil for one list.
	targets []target

	mu      sync.Mutex
	scanner *scan.Scanner
	lists   []scannedList
}

// scannedList is how the scan of one list went.
type scannedList struct {
	// first is the run of its first page, without the answer.
	first            outcome
	scanned, matched int
	// err is set if nothing could be read, and gap says why the rest was not.
	err error
	gap string
}

// scan reads the lists. Its error is for a scan that has no answer at all.
func (b *bulk) scan(ctx context.Context, entry *Entry, args bulkArgs, targets []target) (*scanning, error) {
	query, err := scan.Parse(action.Marshal(args.scan.With(nil)), now(b.session.conn.Clock))
	if err != nil {
		return nil, Errorf(Invalid, "scan: %v.", err)
	}
	endTurn, err := b.session.link.share.BulkRead(ctx)
	if err != nil {
		return nil, b.session.link.failedRead(err)
	}
	defer endTurn()
	s := &scanning{bulk: b, entry: entry, args: args, query: query, targets: targets, scanner: scan.New(query)}
	s.lists = make([]scannedList, max(len(targets), 1))
	parallel.Each(indexes(len(s.lists)), readsAtOnce, func(i int) { s.lists[i].err = s.readList(ctx, i) })
	if ctx.Err() != nil {
		return nil, b.session.link.failedRead(ctx.Err())
	}
	if targets == nil {
		return s, s.lists[0].err
	}
	return s, nil
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (s *scanning) readList(ctx context.Context, i int) error {
	args, atOnce := s.args.forTarget(nil), readsAtOnce
	if s.targets != nil {
		args, atOnce = s.args.forTarget(s.targets[i].Args), readsAtOnce/2
	}
	if s.full() {
		return notStarted{s.errFull()}
	}
	if err := s.bulk.pace(ctx); err != nil {
		return notStarted{err}
	}
	ctx, account := s.bulk.session.link.begin(ctx)
	defer account.Drop()
	read := func(paging action.Args) (outcome, error) {
		r := s.bulk.newRun(s.entry, args.With(paging))
		r.forCode = true
		defer s.bulk.timeRun()()
		return r.perform(ctx)
	}
	var firstPage action.Args
	if p := s.entry.spec().Find("per_page"); p != nil && !p.Hidden {
		firstPage = pager.First()
	}
	first, err := read(firstPage)
	if err != nil {
		return err
	}
	list, page := &s.lists[i], first.output
	list.first = outcome{args: first.args, masker: first.masker, output: action.Output{Notices: page.Notices}}
	if page.Continue != nil {
		list.gap = "An answer is too long to be read whole."
	}
	if !page.Value.IsArray() {
		if s.targets == nil {
			return Errorf(Invalid, "scan reads a list, and %s gives one object. "+
				"With each, it scans those of all targets.", s.entry.ID)
		}
		s.visit(i, []action.JSON{page.Value})
		return nil
	}
	reader := pager.Reader{
		AtOnce: atOnce, Most: s.query.MaxItems, FixedSize: firstPage == nil,
		Visit: func(items []action.JSON) bool {
			defer account.Drop() // The pages that were read together are visited without a pause.
			return s.visit(i, items)
		},
		Fetch: func(paging action.Args) (action.Output, error) {
			if err := s.bulk.pace(ctx); err != nil {
				return action.Output{}, err
			}
			done, err := read(paging)
			return done.output, err
		},
	}
	if steady, err := reader.Read(page); err != nil {
		list.gap = reason(err)
	} else if !steady {
		list.gap = "The list kept changing while it was read, or GitLab gives no way to its end."
	}
	return nil
}

// visit scans the items of list i, and reports whether there is room for more.
func (s *scanning) visit(i int, items []action.JSON) (room bool) {
	s.bulk.session.link.share.Compute(func() { room = s.add(i, items) })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bulk.progress(s.scanner.Scanned, 0, "Scanning")
	return room
}

func (s *scanning) add(i int, items []action.JSON) bool {
	list := &s.lists[i]
	// Masking is most of the work, so it is spared what no query reads. named looks for "target".
	masked := list.first.masker.ApplyTo(items, append(s.query.Members(), "target"))
	for at, item := range items {
		if list.scanned+at < scan.SampledItems {
			masked[at] = list.first.masker.Apply(item)
		}
		if s.targets != nil {
			masked[at] = named(s.targets[i].Name, masked[at])
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for at, item := range items {
		if s.scanner.Full() {
			list.gap = s.errFull().Error()
			return false
		}
		if list.scanned++; s.scanner.Add(scan.Item{Masked: masked[at], Whole: item, Source: i}) {
			list.matched++
		}
	}
	return true
}

func (s *scanning) full() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.scanner.Full()
}

func (s *scanning) errFull() error {
	return Errorf(Invalid, "It stopped at %d items. Narrow the action's own filters, or raise max_items (at most %d).",
		s.query.MaxItems, scan.MostItems)
}

// gaps says why the scan is not complete. A target that lacks the thing leaves none.
func (s *scanning) gaps() []string {
	var gaps []string
	for _, list := range s.lists {
		gap := list.gap
		if list.err != nil && ErrorCode(list.err) != NotFound {
			gap = "Some targets were not read."
		}
		if gap != "" && !slices.Contains(gaps, gap) && len(gaps) < 3 {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// listNotices returns what the first page of any list said.
func (s *scanning) listNotices() []string {
	var notices noticeSet
	for _, list := range s.lists {
		notices.add(list.first.output.Notices...)
	}
	return notices.all()
}

// scanReport runs a scan and shapes its answer.
func (b *bulk) scanReport(ctx context.Context, entry *Entry, args bulkArgs, targets []target) (report, error) {
	s, err := b.scan(ctx, entry, args, targets)
	if err != nil {
		return report{}, err
	}
	result, err := s.scanner.Result()
	if err != nil {
		return report{}, Errorf(Invalid, "scan: %v.", err)
	}
	var notices noticeSet
	gaps := s.gaps()
	for _, gap := range gaps {
		notices.add("Not complete. " + gap)
	}
	if result.Omitted > 0 {
		notices.add(fmt.Sprintf("%d more rows are left out. Narrow the scan, or give top.", result.Omitted))
	}
	notices.add(result.Notices...)
	rows := append([]action.JSON{}, result.Figures...)
	rows = append(rows, s.project(result.Items, &notices)...)
	notices.add(s.listNotices()...)

	value := action.JSON("{}").With("scan", struct {
		Scanned  int    `json:"scanned"`
		Matched  int    `json:"matched"`
		Complete bool   `json:"complete"`
		Unit     string `json:"unit,omitempty"`
	}{s.scanner.Scanned, s.scanner.Matched, gaps == nil, s.query.Unit()})
	if targets == nil {
		return report{value: value.With("items", rows), notices: notices.all()}, nil
	}
	tally := s.tally()
	return report{value: tally.addTo(value, rows), notices: notices.all()}, tally.commonFailure()
}

// tally says nothing of what a list lacks unless it was read to its end.
func (s *scanning) tally() tally {
	t := newTally(s.targets)
	for i, list := range s.lists {
		t.addRead(s.targets[i], list.err, list.gap == "" && list.scanned == 0)
		if list.gap == "" && list.scanned > 0 && list.matched == 0 {
			t.NoMatch = append(t.NoMatch, s.targets[i].Name)
		}
	}
	return t
}

// project gives the items the action's view, with the fields that the query went by.
func (s *scanning) project(items []scan.Item, notices *noticeSet) []action.JSON {
	if len(items) == 0 {
		return nil
	}
	whole := make([]action.JSON, len(items))
	for i, item := range items {
		whole[i] = item.Whole
	}
	shown, said := s.bulk.project(s.entry, s.lists[items[0].Source].first, action.Marshal(whole), s.query.Paths())
	notices.add(said...)
	rows := shown.Items("")
	for i := range rows {
		if s.targets != nil {
			rows[i] = named(s.targets[items[i].Source].Name, rows[i])
		}
	}
	return rows
}
