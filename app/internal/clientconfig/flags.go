package clientconfig

import (
	"slices"
	"strings"
)

// flagName returns the name in "--name" or "--name=value", and "" for another word.
func flagName(word string) string {
	if !strings.HasPrefix(word, "-") {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	return name
}

// flagValue returns what follows a flag's equals sign, or else the word after it.
func flagValue(args []string, name string) (value string, found bool) {
	at := slices.IndexFunc(args, func(word string) bool { return flagName(word) == name })
	if at < 0 {
		return "", false
	}
	_, value, attached := strings.Cut(args[at], "=")
	if !attached && at+1 < len(args) && flagName(args[at+1]) == "" {
		value = args[at+1]
	}
	return value, true
}

func isDemo(args []string) bool {
	value, found := flagValue(args, "demo")
	return found && value != "false"
}

// mergeFlags keeps the old flags that are not given anew, with their values.
func mergeFlags(old, given []string) []string {
	var kept []string
	replaced := false
	for _, word := range old {
		if name := flagName(word); name != "" {
			_, replaced = flagValue(given, name)
		}
		if !replaced {
			kept = append(kept, word)
		}
	}
	return append(kept, given...)
}
