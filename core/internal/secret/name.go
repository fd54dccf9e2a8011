package secret

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// secretEndings end the names of secret fields, in lower case without separators.
var secretEndings = []string{
	"token", "secret", "password", "passphrase", "webhook", "dsn", "kubeconfig", "authorization",
	"apikey", "privatekey", "secretkey", "accesskey", "licensekey", "accountkey", "encryptionkey", "sharedkey",
	"signingkey", "clientkey", "keypass",
}

// IsName reports whether a field or parameter of this name holds a secret.
func IsName(name string) bool {
	// This runs for every text of an answer, so the usual name stays on the stack.
	plain := make([]byte, 0, 64)
	for _, r := range name {
		switch {
		case 'a' <= r && r <= 'z':
			plain = append(plain, byte(r))
		case r != '_' && r != '-':
			plain = utf8.AppendRune(plain, unicode.ToLower(r))
		}
	}
	endsIn := func(ending string) bool {
		start := len(plain) - len(ending)
		return start >= 0 && plain[start] == ending[0] && string(plain[start:]) == ending
	}
	return slices.ContainsFunc(secretEndings, endsIn) && !endsIn("pagetoken")
}
