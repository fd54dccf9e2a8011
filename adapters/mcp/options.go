package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"
)

// Surface is the way in which the catalog is shown as tools.
type Surface string

// The surfaces.
const (
	Dynamic    Surface = "dynamic"    // two tools: find an action and run it
	Split      Surface = "split"      // those two, and one that can only read
	Meta       Surface = "meta"       // a tool for each domain
	Individual Surface = "individual" // a tool for each action
)

// MetaSchema is how much a meta-tool's schema says of its actions.
type MetaSchema string

// The schema modes.
const (
	Opaque  MetaSchema = "opaque"  // their names
	Compact MetaSchema = "compact" // also their parameters' names and types
	Full    MetaSchema = "full"    // their whole schemas
)

// ResultFormat is the form in which a tool's result comes. Each is complete alone.
type ResultFormat string

// The result formats.
const (
	FormatBoth ResultFormat = "both" // Markdown and structured content
	FormatText ResultFormat = "text" // Markdown, and no tool has an output schema
	FormatJSON ResultFormat = "json" // structured content. A failure is still text
)

// ClientCompat says whether results are adapted to known faults of clients.
type ClientCompat string

// The compatibility modes.
const (
	CompatAuto ClientCompat = "auto"
	CompatOff  ClientCompat = "off"
)

// Options configure a Server. The zero value gives the dynamic surface, opaque
// meta schemas, both forms of a result, automatic compatibility, no time limit
// and no log.
type Options struct {
	// Version is the server's own, as told to clients.
	Version string
	Surface Surface
	// MetaSchema matters on the Meta surface only.
	MetaSchema   MetaSchema
	ResultFormat ResultFormat
	// Minimal keeps only tools, completions and the tool manifest.
	Minimal bool
	// EmbedResources adds to a result the resource that shows the same object.
	EmbedResources bool
	ClientCompat   ClientCompat
	Substitutions  Substitutions
	// ActionTimeout limits each call, questions to the user included.
	ActionTimeout time.Duration

	// Stateless says that each request is a session of its own, so that a
	// client older than 2026-07-28 cannot be asked anything.
	Stateless bool
	// StateKey seals the answers that a client carries between the rounds of a
	// call. Replicas must share it. Empty makes a key for this Server alone.
	StateKey string
	// StateKeyFallbacks open what other keys sealed, so that the key can change.
	StateKeyFallbacks []string

	// Logger gets one line for each Event.
	Logger *slog.Logger
	// Observe hears each Event, on the request's goroutine.
	Observe func(context.Context, Event)
}

func (o Options) withDefaults() Options {
	o.Version = cmp.Or(o.Version, "dev")
	o.Surface = cmp.Or(o.Surface, Dynamic)
	o.MetaSchema = cmp.Or(o.MetaSchema, Opaque)
	o.ResultFormat = cmp.Or(o.ResultFormat, FormatBoth)
	o.ClientCompat = cmp.Or(o.ClientCompat, CompatAuto)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	return o
}

func (o Options) check() error {
	return errors.Join(
		oneOf("tool surface", o.Surface, Dynamic, Split, Meta, Individual),
		oneOf("meta schema mode", o.MetaSchema, Opaque, Compact, Full),
		oneOf("result format", o.ResultFormat, FormatBoth, FormatText, FormatJSON),
		oneOf("client compatibility mode", o.ClientCompat, CompatAuto, CompatOff),
	)
}

func oneOf[Mode ~string](what string, mode Mode, known ...Mode) error {
	if !slices.Contains(known, mode) {
		return fmt.Errorf("unknown %s %q: use one of %v", what, mode, known)
	}
	return nil
}
