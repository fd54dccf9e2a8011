package param

import "fmt"

// Limits on a call's arguments.
const (
	maxDepth   = 32
	maxItems   = 10_000
	maxMembers = 1000
	// maxFields bounds the paths of "fields", and maxFieldBytes each of them.
	maxFields     = 100
	maxFieldBytes = 200
)

// checkSize refuses a value that is too deep or too wide, at the first place
// where it is. The value is the member name of an object that lies depth deep.
func checkSize(name string, value any, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%.60s is nested more than %d levels deep", name, maxDepth)
	}
	switch value := value.(type) {
	case []any:
		if err := checkLength(name, len(value), depth); err != nil {
			return err
		}
		for _, item := range value {
			if text, _ := item.(string); name == Fields && depth == 1 && len(text) > maxFieldBytes {
				return fmt.Errorf("a path in fields is longer than %d bytes", maxFieldBytes)
			}
			if err := checkSize(name, item, depth+1); err != nil {
				return err
			}
		}
	case map[string]any:
		if len(value) > maxMembers {
			return fmt.Errorf("%.60s has %d members, and the limit is %d", name, len(value), maxMembers)
		}
		for member, inner := range value {
			if err := checkSize(member, inner, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkLength(name string, length, depth int) error {
	limit := maxItems
	if name == Fields && depth == 1 {
		limit = maxFields
	}
	if length > limit {
		return fmt.Errorf("%.60s has %d items, and the limit is %d", name, length, limit)
	}
	return nil
}
