package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// source is one place where settings are found.
type source struct {
	name   string
	values map[string]string
}

// The sources, strongest first.
const (
	fromFlag = iota
	fromEnvironment
	fromEnvFile
	fromHomeFile
	nowhere
)

type sources [nowhere]source

// found is a setting's text, with the name and the source that gave it.
type found struct {
	text, name string
	from       int
}

func (row setting) key() string { return cmp.Or(row.env, row.flag) }

func (all *sources) find(row setting) found {
	for _, name := range append([]string{row.key()}, row.fallbacks...) {
		for from, source := range all {
			text := source.values[name]
			if !row.value.exact {
				text = tidy(text)
			}
			if strings.TrimSpace(text) != "" && (from == fromFlag || row.env != "") {
				return found{text, name, from}
			}
		}
	}
	return found{from: nowhere}
}

func (all *sources) describe(row setting, given found) string {
	switch {
	case given.from == fromFlag && row.env == "":
		return "--" + row.flag
	case given.from == fromFlag:
		return "--" + row.flag + " (" + row.env + ")"
	}
	return given.name + " in " + all[given.from].name
}

// isForLibrary reports whether a library reads the variable, and so only from the real environment.
func isForLibrary(name string) bool {
	return name == "HTTPS_PROXY" || name == "HTTP_PROXY" || name == "NO_PROXY" || strings.HasPrefix(name, "OTEL_")
}

// readFiles never reads ./.env, which belongs to whatever repository is open.
func (s *Settings) readFiles(all *sources) (err error) {
	if s.Home != "" {
		home := &all[fromHomeFile]
		home.name = filepath.Join(s.Home, homeFile)
		if home.values, err = readEnvFile(home.name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if given := all.find(setting{env: prefix + "ENV_FILE"}); given.from != nowhere {
		named := &all[fromEnvFile]
		named.name, _ = s.absolute(given.text)
		if named.values, err = readEnvFile(named.name); err != nil {
			return fmt.Errorf("%sENV_FILE: %w", prefix, err)
		}
	}
	inherited := all[fromEnvironment].values
	for _, file := range []source{all[fromHomeFile], all[fromEnvFile]} {
		for name, text := range file.values {
			if isForLibrary(name) && text != "" && inherited[name]+inherited[strings.ToLower(name)] == "" {
				s.Exports[name] = text
			}
		}
	}
	return nil
}
