package settings

func (s *Settings) gitLabSettings() []setting {
	return []setting{
		{
			env: "GITLAB_URL", flag: "gitlab-url", fallbacks: urlFallbacks,
			value: list(&s.URLs, "URL", instanceURL),
			doc: "The instance, with or without /api/v4. On stdio it defaults to https://gitlab.com. HTTP " +
				"requires it, and takes several as a comma list or by repeating the flag.",
		},
		{
			env: "GITLAB_TOKEN", fallbacks: []string{"GITLAB_PERSONAL_ACCESS_TOKEN"},
			value: text(&s.Token, "TOKEN"),
			doc: "An access token or OAuth token. It wins over a stored login. " +
				"HTTP never uses it, as each request brings its own.",
		},
		both("TOKEN_COMMAND", verbatim(&s.TokenCommand, "COMMAND"), "",
			"A shell command that prints the token. It runs on first use, and again when GitLab rejects the token."),
		secret("JOB_TOKEN", text(&s.JobToken, "TOKEN"),
			"A CI job token, which GitLab accepts on a few routes only."),
		both("LOGIN_DIR", s.file(&s.LoginDir), "",
			"The folder of stored logins, in place of ~/"+loginFolder+"."),
		both("CHECKOUT", toggle(&s.Checkout), "true",
			"Let the working folder's git repository supply the project and branch, and choose among logins."),
		both("TIER", tier(&s.Engine.Tier), "",
			"The licence level, detected when unset. ce means free."),
		flagOnly("demo", toggle(&s.Demo), "",
			"Use a small GitLab in memory, with no token or network."),
	}
}

func (s *Settings) networkSettings() []setting {
	return []setting{
		both("REQUEST_TIMEOUT", positive(&s.Network.Timeout, duration), "30s",
			"The longest silence from GitLab, before an answer or within one."),
		both("CA_FILE", s.file(&s.Network.CAFile), "",
			"PEM certificates to trust besides the system's."),
		both("CLIENT_CERT", s.file(&s.Network.ClientCert), "",
			"A PEM certificate for mutual TLS."),
		both("CLIENT_KEY", s.file(&s.Network.ClientKey), "",
			"Its key, unless the certificate's file holds it."),
		both("SKIP_TLS_VERIFY", toggle(&s.Network.SkipTLSVerify), "",
			"Accept any certificate. Anyone on the way can then read the token."),
		secret("EXTRA_HEADERS", headers(&s.Network.Header),
			`Headers for a gateway before GitLab, as "Name: value, Other: value" or a JSON object.`),
	}
}
