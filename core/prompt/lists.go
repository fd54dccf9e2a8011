package prompt

// mapped returns what change makes of each item.
func mapped[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// filtered returns the items that pass a test, in a new slice.
func filtered[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func nonEmpty(texts []string) []string {
	return filtered(texts, func(text string) bool { return text != "" })
}
