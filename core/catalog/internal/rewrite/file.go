package rewrite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gitlab-mcp-go/gitlab-mcp-server/core"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/action"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/catalog/internal/textedit"
	"github.com/gitlab-mcp-go/gitlab-mcp-server/core/internal/content"
)

// MaxFileBytes bounds the files that a call holds in order to change them.
const MaxFileBytes = 10 << 20

// File is a file as it is stored, in whatever encoding.
type File struct {
	// Name is what messages call it.
	Name string
	// Bytes holds MaxFileBytes+1 of a longer file.
	Bytes string
	// Metadata is that of action.Stream.
	Metadata action.JSON
}

// ReadFile reads a file from a target that gives its stored bytes.
func ReadFile(ctx context.Context, env action.Env, name, target string, args action.Args) (File, error) {
	file := File{Name: name}
	stream, err := env.Open(ctx, target, args)
	if err != nil {
		return file, err
	}
	defer stream.Close()
	data, err := content.ReadWhole(stream, MaxFileBytes, func(bytes int) error { return env.Hold(ctx, bytes) })
	if err != nil {
		return file, BrokenOff(err)
	}
	file.Bytes, file.Metadata = string(data), stream.Metadata
	return file, nil
}

// BrokenOff words the failure of a stream.
func BrokenOff(err error) error {
	if core.ErrorCode(err) != core.Internal {
		return err
	}
	return core.Errorf(core.Unavailable, "The file broke off on its way from GitLab (%v). Try again.", err)
}

// Charset returns the one that a call's "charset" names.
func Charset(args action.Args) (content.Charset, error) {
	charset, err := content.ParseCharset(args.Str(content.CharsetParam.Name))
	if err != nil {
		return charset, core.Errorf(core.Invalid, "%v.", err)
	}
	return charset, nil
}

// Decode returns the file's text, and the charset that turns it back into the
// same bytes. A byte order mark, or UTF-8 beyond ASCII, overrules given, which
// may be meant for another file of the call.
func (f File) Decode(given content.Charset) (string, content.Charset, error) {
	head := []byte(f.Bytes[:min(len(f.Bytes), content.SniffBytes)])
	if !content.IsBinary(head) && !isASCII(f.Bytes) && utf8.ValidString(f.Bytes) {
		given = content.Charset{}
	}
	charset := given.For(head)
	text := f.Bytes
	if charset.Name != "" {
		decoded, err := io.ReadAll(charset.Decode(strings.NewReader(f.Bytes)))
		text = string(decoded)
		if again, encodeErr := charset.Encode(text); err != nil || encodeErr != nil || again != f.Bytes {
			return "", charset, fmt.Errorf("not every byte survives being read as %s. Check the charset", charset.Name)
		}
	}
	if content.IsBinary([]byte(text[:min(len(text), content.SniffBytes)])) {
		return "", charset, errors.New("the content is binary. If it is UTF-16, give charset")
	}
	return text, charset, nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Edit returns the bytes to store once the edits are made, as in Text.
func (f File) Edit(ctx context.Context, env action.Env, given content.Charset, edits []textedit.Edit) (string, error) {
	text, charset, err := f.Decode(given)
	if err != nil {
		return "", refusal(f.Name, err)
	}
	beyondASCII := func(edit textedit.Edit) bool { return !isASCII(edit.Old + edit.New) }
	if charset.Name == "" && !utf8.ValidString(text) && slices.ContainsFunc(edits, beyondASCII) {
		return "", refusal(f.Name, errors.New("the file is not UTF-8, and an edit is not plain ASCII. "+
			"Read and edit it with its charset, such as latin1 or shift_jis"))
	}
	if text, err = Text(ctx, env, f.Name, text, edits); err != nil {
		return "", err
	}
	return f.encode(text, charset)
}

// Replace returns the bytes to store for a text that replaces all of the file,
// in the file's own encoding. The harms, which need consent, are the ways in which
// the caller cannot have read what it replaces. Instead says how to change a piece.
func (f File) Replace(
	env action.Env, given content.Charset, text, instead string,
) (stored string, harms []action.Effect, err error) {
	if len(f.Bytes) > MaxFileBytes {
		return text, f.tooLarge(), nil
	}
	old, charset, err := f.Decode(given)
	if err != nil && given.Name != "" {
		return "", nil, refusal(f.Name, err)
	}
	if err != nil || !utf8.ValidString(old) {
		harms = append(harms, action.Effect{Harm: action.Overwrites, What: f.Name + ", which is not UTF-8, " +
			"with UTF-8. To keep its encoding, read and write it with its charset. " + instead})
		charset = content.Charset{}
	}
	harms = append(harms, f.dropped(env, old, text, instead)...)
	if charset.Name != "" {
		text = content.WithoutMark(text)
	}
	if charset.Name != "" && strings.Count(text, "\ufffd") > strings.Count(old, "\ufffd") {
		return "", nil, refusal(f.Name, errors.New("the text has U+FFFD for bytes that could not be read. "+
			"Read it again with its charset"))
	}
	stored, err = f.encode(text, charset)
	return stored, harms, err
}

// Overwrite returns the harms of Replace for a text that is stored as it is, in UTF-8.
func (f File) Overwrite(env action.Env, text, instead string) (harms []action.Effect) {
	if len(f.Bytes) > MaxFileBytes {
		return f.tooLarge()
	}
	old, _, err := f.Decode(content.Charset{})
	losesMark := content.WithoutMark(f.Bytes) != f.Bytes && content.WithoutMark(text) == text
	if err != nil || !utf8.ValidString(f.Bytes) || losesMark {
		harms = append(harms, action.Effect{Harm: action.Overwrites,
			What: "the encoding or byte order mark of " + f.Name + " with plain UTF-8"})
	}
	return append(harms, f.dropped(env, old, text, instead)...)
}

func (f File) tooLarge() []action.Effect {
	return []action.Effect{{Harm: action.Overwrites, What: "all of " + f.Name + ", which is over 10 MiB"}}
}

// dropped returns the harm of a text that seems to be only a part of old, the file's own.
func (f File) dropped(env action.Env, old, text, instead string) []action.Effect {
	old, text = env.Mask(old), env.Mask(text)
	var what string
	switch extent := content.ExtentOf(env, f.Bytes); {
	case content.DropsPart(old, text, env.Room()):
		return []action.Effect{content.Dropping(f.Name, instead)}
	case extent == content.PartlyShown && content.LacksLines(old, text):
		what = "lines of " + f.Name + " that were not shown, as it was read in parts. "
	case extent == content.NotShown && content.EndsInside(old, text):
		// Another process, such as an earlier terminal command, may have shown only the first part.
		what = "the end of " + f.Name + ". If you read it in parts, join them first. "
	default:
		return nil
	}
	return []action.Effect{{Harm: action.Deletes, What: what + instead}}
}

func (f File) encode(text string, charset content.Charset) (string, error) {
	stored, err := charset.Encode(text)
	if err != nil {
		return "", refusal(f.Name, err)
	}
	return stored, nil
}
