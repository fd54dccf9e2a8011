package settings

func (s *Settings) commandSettings() []setting {
	return []setting{
		flagOnly("json", toggle(&s.JSON), "",
			"Print the result of find or call as JSON."),
		flagOnly("confirm", toggle(&s.Confirm), "",
			"Let call run a destructive action."),
		flagOnly("limit", positive(&s.Limit, count), "5",
			"How many actions find shows."),
	}
}
