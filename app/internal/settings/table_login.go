package settings

// Login holds the flags of the login command.
type Login struct {
	WithToken, Device, FromGlab bool
	ClientID                    string
	NoBrowser, NoKeyring        bool
}

const loginSection = "The login command"

func (s *Settings) loginSettings() []setting {
	return []setting{
		flagOnly("with-token", toggle(&s.Login.WithToken), "",
			"Read an access token from stdin."),
		flagOnly("client-id", text(&s.Login.ClientID, "ID"), "",
			"Sign in by OAuth, through the application that has this ID."),
		flagOnly("device", toggle(&s.Login.Device), "",
			"With --client-id, show a code to enter on any device, as over ssh."),
		flagOnly("from-glab", toggle(&s.Login.FromGlab), "",
			"Store no token, and ask glab for its own."),
		flagOnly("no-browser", toggle(&s.Login.NoBrowser), "",
			"Print the page's address, and do not open it."),
		flagOnly("no-keyring", toggle(&s.Login.NoKeyring), "",
			"Keep the token in a file that only you can read, even if there is a keyring."),
	}
}
