package workflow

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

// Failure returns a copy of the *core.Error in err, or a zero one.
func Failure(err error) core.Error {
	if failure, ok := errors.AsType[*core.Error](err); ok {
		return *failure
	}
	return core.Error{}
}

// Status returns the HTTP status with which GitLab refused a call, or 0.
func Status(err error) int { return Failure(err).Status }

// Cause words the failure of one step for a job that goes on without it, and
// so without the opening that says that the job failed.
func Cause(err error) string {
	id, cause, found := strings.Cut(err.Error(), " failed. ")
	if !found || strings.Contains(id, " ") {
		return err.Error()
	}
	return cause
}

// Explain adds sentences to a failure and keeps its code and status.
func Explain(err error, format string, args ...any) error {
	explained := Failure(err)
	if explained.Code == "" {
		return fmt.Errorf("%w. %s", err, fmt.Sprintf(format, args...))
	}
	explained.Message = err.Error() + " " + fmt.Sprintf(format, args...)
	return &explained
}
