package workflow

import (
	"fmt"
	"testing"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
)

func TestExplainKeepsWhatWrapsAFailure(t *testing.T) {
	gone := &core.Error{Code: core.NotFound, Status: 404, Message: "Gone."}
	err := Explain(fmt.Errorf("labels: %w", gone), "Done: %d.", 2)
	if err.Error() != "labels: Gone. Done: 2." || core.ErrorCode(err) != core.NotFound || Status(err) != 404 {
		t.Errorf("got %+v", Failure(err))
	}
}

func TestEachMovesAPanicToItsCaller(t *testing.T) {
	defer func() {
		if fault := recover(); fault != "boom" {
			t.Errorf("recovered %v", fault)
		}
	}()
	Each([]int{1, 2, 3}, 2, func(int) { panic("boom") })
}
