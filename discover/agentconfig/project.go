package agentconfig

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/secrets"
)

// Entry is one part of a committed file that a baseline holds. Its Digest covers
// content, not layout, so only a new or changed part makes a new entry.
type Entry struct {
	Line                               int
	Reason, Detail, Expression, Digest string
}

// The values of Entry.Reason.
const (
	ReasonServer     = "agent_config_server"
	ReasonPermission = "agent_config_permission"
	ReasonWildcard   = "agent_config_wildcard"
	ReasonHook       = "agent_config_hook"
	ReasonSettings   = "agent_config_settings"
)

// IsReason reports whether an unresolved entry's reason is one of those above.
func IsReason(reason string) bool { return strings.HasPrefix(reason, "agent_config_") }

// ProjectEntries returns the entries of a file for which IsProjectFile holds:
// one for each server, each rule that allows something and each hook, and one
// for all other settings. An error means that the file is malformed.
func ProjectEntries(path string, text []byte) ([]Entry, error) {
	place, ok := projectPlace(path)
	if !ok {
		return nil, errors.New("not an agent configuration file")
	}
	config, err := Parse(place, text)
	if err != nil {
		return nil, errors.New(secrets.Mask(err.Error()))
	}
	var entries []Entry
	for _, s := range config.Servers {
		detail := fmt.Sprintf("%s attaches the MCP server %q, whose tools are not in this repository.", place.Product, s.Name)
		entries = append(entries, Entry{s.Line, ReasonServer, detail, s.Name + ": " + s.Summary(), s.digest})
	}
	for _, p := range config.Permissions {
		entry := Entry{p.Line, ReasonPermission, place.Product + " may do this without asking.", p.Setting + ": " + p.Rule, p.digest}
		if p.Wildcard {
			entry.Reason, entry.Detail = ReasonWildcard, place.Product+" may use any command, file, host or tool of this kind without asking."
		}
		if p.Effect == Allow {
			entries = append(entries, entry)
		}
	}
	for _, h := range config.Hooks {
		detail := place.Product + " runs this by itself."
		entries = append(entries, Entry{h.Line, ReasonHook, detail, strings.TrimSpace(h.Event + ": " + strings.Join(h.Runs, ", ")), h.digest})
	}
	// A file that can hold restrictions has this entry even when it holds none,
	// so that taking the last one away is a change.
	if config.rest != nil || holdsRestrictions(place) {
		entries = append(entries, settingsEntry(place, config.rest))
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Line - b.Line })
	seen := map[string]bool{}
	return slices.DeleteFunc(entries, func(e Entry) bool {
		repeated := seen[e.Digest]
		seen[e.Digest] = true
		return repeated
	}), nil
}

func holdsRestrictions(place Place) bool {
	return strings.HasPrefix(place.Path, ".claude/") || place.Path == ".cursor/cli.json" || place.Product == Codex || place.Product == Gemini
}

func settingsEntry(place Place, rest *document.Node) Entry {
	entry := Entry{
		Line: 1, Reason: ReasonSettings, Digest: document.Digest(document.Text(ReasonSettings), rest),
		Detail: "The restrictions and other settings of " + place.Product + " can change what it may do.",
	}
	if rest == nil {
		entry.Detail, entry.Expression = "This file puts no restriction on "+place.Product+".", "no deny or ask rules"
		return entry
	}
	var keys []string
	for i, member := range rest.Members() {
		if i == 0 || member.Line < entry.Line {
			entry.Line = member.Line
		}
		if member.Key != "permissions" {
			keys = append(keys, member.Key)
			continue
		}
		for _, kind := range member.Members() {
			keys = append(keys, member.Key+"."+kind.Key)
		}
	}
	entry.Expression = "other settings: " + label(strings.Join(keys, ", "))
	return entry
}
