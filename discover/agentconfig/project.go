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
	ReasonServer      = "agent_config_server"
	ReasonPermission  = "agent_config_permission"
	ReasonWildcard    = "agent_config_wildcard"
	ReasonRestriction = "agent_config_restriction"
	ReasonHook        = "agent_config_hook"
	ReasonSettings    = "agent_config_settings"
)

// IsReason reports whether an unresolved entry's reason is one of those above.
func IsReason(reason string) bool { return strings.HasPrefix(reason, "agent_config_") }

// MayGrant reports whether the agent may be able to do more once an entry of this reason is added.
func MayGrant(reason string) bool { return IsReason(reason) && reason != ReasonRestriction }

// MayRestrict reports whether the agent may be able to do more once an entry of this
// reason is removed. A hook can refuse a call, and the other settings include sandboxes.
func MayRestrict(reason string) bool {
	return reason == ReasonRestriction || reason == ReasonHook || reason == ReasonSettings
}

// ProjectEntries returns the entries of a file for which IsProjectFile holds:
// one for each server, each permission rule and each hook, and one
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
		reason, detail := ReasonPermission, " may do this without asking."
		switch {
		case p.Effect != Allow:
			reason, detail = ReasonRestriction, " must not do this, or must ask first."
		case p.Wildcard:
			reason, detail = ReasonWildcard, " may use any command, file, host or tool of this kind without asking."
		}
		entries = append(entries, Entry{p.Line, reason, place.Product + detail, p.Setting + ": " + p.Rule, p.digest})
	}
	for _, h := range config.Hooks {
		detail := place.Product + " runs this by itself."
		entries = append(entries, Entry{h.Line, ReasonHook, detail, strings.TrimSpace(h.Event + ": " + strings.Join(h.Runs, ", ")), h.digest})
	}
	if config.rest != nil {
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

func settingsEntry(place Place, rest *document.Node) Entry {
	entry := Entry{
		Line: 1, Reason: ReasonSettings, Digest: document.Digest(document.Text(ReasonSettings), rest),
		Detail: "Other settings of " + place.Product + " can change what it may do.",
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
	entry.Expression = label(strings.Join(keys, ", "))
	return entry
}
