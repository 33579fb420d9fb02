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
	ReasonDefinition  = "agent_config_definition"
	ReasonScript      = "agent_config_script"
)

// IsReason reports whether an unresolved entry's reason is one of those above.
func IsReason(reason string) bool { return strings.HasPrefix(reason, "agent_config_") }

// MayGrant reports whether the agent may be able to do more once an entry of this reason is added.
func MayGrant(reason string) bool { return IsReason(reason) && reason != ReasonRestriction }

// MayRestrict reports whether the agent may be able to do more once an entry of this
// reason is removed. A hook can refuse a call, and the other settings include sandboxes.
func MayRestrict(reason string) bool {
	return reason == ReasonRestriction || reason == ReasonHook || reason == ReasonScript || reason == ReasonSettings
}

// reading is what one file grants.
type reading struct {
	entries []Entry
	// commands are run by the agent. launches start servers, or are settings that may
	// name a program; source that they name is analysed, and so is not digested.
	commands, launches []string
}

// readFile reads settings, definitions and instructions. An error means that the file is malformed.
func readFile(file, text string, at location) (reading, error) {
	switch at.form {
	case subAgent, instructions, otherProse:
		return readInstructions(file, text, at), nil
	case otherData:
		return readOther(file, text, at), nil
	case opaque:
		lines := document.Text(significantLines(withoutLines(text, "#")))
		return reading{entries: []Entry{wholeFile(file, at.product, ReasonSettings, lines)}}, nil
	case ignoreList:
		entry := wholeFile(file, at.product, ReasonRestriction, document.Text(significantLines(withoutLines(text, "#"))))
		entry.Detail = at.product + " must not read the files that are listed here."
		return reading{entries: []Entry{entry}}, nil
	case agentDefinition:
		root, err := parseDocument(file, []byte(text))
		if err != nil {
			return reading{}, errors.New(secrets.Mask(err.Error()))
		}
		return readAgent(file, root, at), nil
	}
	r, err := parse(file, []byte(text), at)
	if err != nil {
		return reading{}, errors.New(secrets.Mask(err.Error()))
	}
	if rest := strings.Join(scalars(r.rest), "\n"); strings.Contains(strings.ToLower(file), "hook") {
		r.commands = append(r.commands, rest)
	} else {
		r.launches = append(r.launches, rest)
	}
	return r.reading(at.product), nil
}

func wholeFile(file, product, reason string, content *document.Node) Entry {
	detail := "This file can change what " + inSentence(product) + " may do."
	return Entry{1, reason, detail, baseName(file), document.Digest(content)}
}

func inSentence(product string) string {
	if product == anyAgent {
		return strings.ToLower(product)
	}
	return product
}

// reading has an entry for each server, each permission rule and each hook, and one for all other settings.
func (r *reader) reading(product string) reading {
	var entries []Entry
	for _, s := range r.Servers {
		detail := fmt.Sprintf("%s attaches the MCP server %q, whose tools are not in this repository.", product, s.Name)
		entries = append(entries, Entry{s.Line, ReasonServer, detail, s.Name + ": " + s.Summary(), s.digest})
	}
	for _, p := range r.Permissions {
		reason, detail := ReasonPermission, " may do this without asking."
		switch {
		case p.Effect != Allow:
			reason, detail = ReasonRestriction, " must not do this, or must ask first."
		case p.Wildcard:
			reason, detail = ReasonWildcard, " may use any command, file, host or tool of this kind without asking."
		}
		entries = append(entries, Entry{p.Line, reason, product + detail, p.Setting + ": " + p.Rule, p.digest})
	}
	for _, h := range r.Hooks {
		runs := strings.TrimSpace(h.Event + ": " + strings.Join(h.Runs, ", "))
		entries = append(entries, Entry{h.Line, ReasonHook, product + " runs this by itself.", runs, h.digest})
	}
	if r.rest != nil {
		entries = append(entries, settingsEntry(product, r.rest))
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Line - b.Line })
	seen := map[string]bool{}
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		repeated := seen[e.Digest]
		seen[e.Digest] = true
		return repeated
	})
	return reading{entries, r.commands, r.launches}
}

func settingsEntry(product string, rest *document.Node) Entry {
	entry := Entry{
		Line: 1, Reason: ReasonSettings, Digest: document.Digest(document.Text(ReasonSettings), rest),
		Detail: "Other settings of " + inSentence(product) + " can change what it may do.",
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
