package settings

func (s *Settings) commandSettings() []setting {
	return []setting{
		flagOnly("json", toggle(&s.JSON), "",
			"Print the result of find, call or permissions as JSON."),
		flagOnly("confirm", toggle(&s.Confirm), "",
			"Let call run a destructive action, or config replace another server's entry."),
		flagOnly("limit", positive(&s.Limit, count), "5",
			"How many actions find shows."),
		flagOnly("write", toggle(&s.Write), "",
			"Have config merge the entry into the client's file, after a backup."),
		flagOnly("server-url", single(&s.ServerURL, "URL", publicURL), "",
			"Have config make an entry for the HTTP server at this address."),
	}
}
