package login

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// formatVersion goes up when an older program would misread a file, or lose a part of it in a refresh.
	formatVersion = 1
	maxFileBytes  = 64 << 10
)

// record is the content of a login's file.
type record struct {
	Version int `json:"version"`
	Login
	// Secret is zero if the keyring has it, or the login has none.
	Secret Secret `json:"secret,omitzero"`
}

func (r record) encode() ([]byte, error) {
	r.Version = formatVersion
	text, err := json.MarshalIndent(r, "", "  ")
	if len(text) >= maxFileBytes {
		return nil, errors.New("the login is over 64 KiB")
	}
	return append(text, '\n'), err
}

// decode never quotes the file, as any part of it may be a secret.
func decode(file io.Reader, instance string) (record, error) {
	file = transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes))
	if err != nil {
		return record{}, err
	}
	// A later format may give the other fields other types.
	var head struct {
		Version int `json:"version"`
	}
	if json.Unmarshal(text, &head) == nil && head.Version > formatVersion {
		return record{}, fmt.Errorf("%w (format %d, and this one reads %d)", ErrNewer, head.Version, formatVersion)
	}
	var r record
	if json.Unmarshal(text, &r) != nil {
		return record{}, fmt.Errorf("%w: it is not the JSON of a login", ErrDamaged)
	}
	if flaw := r.flaw(instance); flaw != "" {
		return record{}, fmt.Errorf("%w: %s", ErrDamaged, flaw)
	}
	return r, nil
}

// flaw says why the record cannot be the login of instance, or is "".
func (r record) flaw(instance string) string {
	switch {
	case r.Version != formatVersion:
		return "it has no format version"
	case r.Instance != instance:
		return "it is for another instance than its name says"
	case r.ID == "":
		return "it has no ID"
	case r.Kind != AccessToken && r.Kind != OAuth && r.Kind != Glab:
		return "its kind is unknown"
	case r.Kind == OAuth && r.ClientID == "":
		return "it has no client ID"
	case r.Kind == Glab && r.Program == "":
		return "it has no path of glab"
	case r.Kind != Glab && !r.InKeyring && r.Secret.Token == "":
		return "it has no token"
	}
	return ""
}
