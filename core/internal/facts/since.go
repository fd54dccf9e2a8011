package facts

// Since returns the GitLab version that brought a route, or "".
func Since(string) string { return "" }
