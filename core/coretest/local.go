package coretest

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
)

// Files is a core.Files in memory, with slash-separated paths.
type Files struct {
	// Content maps paths to what they hold. Do not touch it during a call.
	Content map[string]string

	mu sync.Mutex
}

// Open implements core.Files.
func (f *Files) Open(name string) (io.ReadCloser, int64, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	content, ok := f.Content[name]
	if !ok {
		return nil, 0, fmt.Errorf("%s does not exist", name)
	}
	return io.NopCloser(strings.NewReader(content)), int64(len(content)), nil
}

// List implements core.Files.
func (f *Files) List(dir string) ([]string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var names []string
	for name := range f.Content {
		if path.Dir(name) == path.Clean(dir) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

// Save implements core.Files.
func (f *Files) Save(name string, overwrite bool, content io.Reader) (string, error) {
	data, err := io.ReadAll(content)
	if err != nil {
		return "", err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, exists := f.Content[name]; exists && !overwrite {
		return "", fmt.Errorf("%s already exists", name)
	}
	if f.Content == nil {
		f.Content = map[string]string{}
	}
	f.Content[name] = string(data)
	return name, nil
}

// Exists implements core.FileInspector.
func (f *Files) Exists(name string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, exists := f.Content[name]
	return exists
}

// Foreign implements core.FileInspector, for the paths below /tmp.
func (f *Files) Foreign(name string) bool { return strings.HasPrefix(name, "/tmp/") }

// Checkout is a core.Checkout that stays where it is. The zero value is nowhere.
type Checkout action.Location

// Locate implements core.Checkout.
func (c Checkout) Locate(context.Context) (action.Location, bool) {
	return action.Location(c), c.Project != ""
}

// Clock is a core.Clock on which sleeping takes no time and moves the time on.
type Clock struct {
	// Start is the time before any sleep.
	Start time.Time

	mu      sync.Mutex
	elapsed time.Duration
}

// Now implements core.Clock.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.Start.Add(c.elapsed)
}

// Advance moves the time on.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.elapsed += d
}

// Sleep implements core.Clock.
func (c *Clock) Sleep(ctx context.Context, d time.Duration) error {
	c.Advance(d)
	return ctx.Err()
}

// Asker is a core.Asker that is a function.
type Asker func(question action.Question) (action.Answer, error)

// Ask implements core.Asker.
func (a Asker) Ask(_ context.Context, question action.Question) (action.Answer, error) {
	return a(question)
}

// Progress is a core.Progress that is a function.
type Progress func(done, total int64, message string)

// Report implements core.Progress.
func (p Progress) Report(done, total int64, message string) { p(done, total, message) }
