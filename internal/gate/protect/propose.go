// Package protect turns what a server offers into a policy for an owner to review.
package protect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/declared"
	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/gate/canon"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/upstream"
	"github.com/ambit/ambit/internal/suggest"
)

// Difference is a tool that cannot be taken as reviewed, and why.
type Difference struct{ Tool, Why string }

// offered is a tool of the running server, read and judged as "ambit" would a saved list.
type offered struct {
	composition.Action
	digest string
}

// read returns the tools by name, and those that cannot be pinned.
func read(offer *upstream.Offer) (map[string]offered, []Difference, error) {
	uses := map[string]int{}
	for _, tool := range offer.Tools {
		uses[upstream.NameOf(tool)]++
	}
	var unfit []Difference
	var fit []jsontext.Value
	digests := map[string]string{}
	for _, tool := range offer.Tools {
		name := upstream.NameOf(tool)
		switch digest, err := canon.Definition(tool); {
		case err != nil || strings.TrimSpace(name) == "":
			unfit = append(unfit, Difference{name, "it has no name, or parsers could read its entry differently"})
		case uses[name] > 1:
			unfit = append(unfit, Difference{name, "the server lists two tools of this name"})
		default:
			fit, digests[name] = append(fit, tool), digest
		}
	}
	tools := map[string]offered{}
	if fit == nil {
		return tools, slices.Compact(unfit), nil
	}
	data, err := json.Marshal(upstream.Offer{Tools: fit})
	if err != nil {
		return nil, nil, err
	}
	list, err := declared.Read("tools.json", data, declared.MCP)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the server's list: %w", err)
	}
	assessment, err := composition.Assess(list.Inventory, composition.Options{})
	if err != nil {
		return nil, nil, err
	}
	for _, action := range assessment.Actions {
		if digest, ok := digests[action.Name]; ok {
			tools[action.Name] = offered{action, digest}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		if _, ok := tools[name]; !ok {
			unfit = append(unfit, Difference{name, "its entry could not be judged"})
		}
	}
	return tools, slices.Compact(unfit), nil
}

// Propose fills in the tools of a policy that has its approvers. With a lock,
// a tool that differs from it is left out. With selected tools, only those can
// be approved, and every other that is not a read is refused.
func Propose(p *policy.Policy, offer *upstream.Offer, lock *Lock, selected []string) (leftOut []Difference, err error) {
	tools, leftOut, err := read(offer)
	if err != nil {
		return nil, err
	}
	p.Server, p.List, p.Tools = cmp.Or(p.Server, offer.Name, "server"), Digest(offer), map[string]policy.Tool{}
	if offer.Instructions != nil {
		if p.Instructions, err = canon.Definition(offer.Instructions); err != nil {
			return nil, fmt.Errorf("cannot pin the server's instructions: %w", err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		judged := tools[name].Classification
		tool := policy.Tool{Decision: policy.Decision(judged.Decision), Why: judged.Reason, Digest: tools[name].digest}
		if lock != nil {
			decision, why := lock.decide(tools[name])
			if why != "" {
				leftOut = append(leftOut, Difference{name, why})
				continue
			}
			tool.Decision, tool.Why = policy.Decision(decision), "The lock has this decision."
		}
		switch chosen := slices.Contains(selected, name); {
		case chosen && tool.Decision == policy.PassThrough:
			tool.Decision, tool.Why = policy.Gate, "It was selected."
		case !chosen && selected != nil && tool.Decision != policy.PassThrough:
			tool.Decision, tool.Why = policy.Refuse, "It was not selected, and awaits review."
		}
		if tool.NeedsApproval() {
			tool.Class = policy.ClassA
			// Whoever lowers the assurance and names one approver has no second person.
			if judged.AssuranceClass == string(policy.Quorum) && (p.Assurance != policy.Software || len(p.Approvers) > 1) {
				tool.Class = policy.Quorum
			}
		}
		p.Tools[name] = tool
	}
	for _, name := range selected {
		if i := slices.IndexFunc(leftOut, func(d Difference) bool { return d.Tool == name }); i >= 0 {
			return nil, fmt.Errorf("cannot protect %q: %s", name, leftOut[i].Why)
		} else if _, ok := p.Tools[name]; !ok {
			return nil, suggest.Unknown("action", name, p.Names())
		}
	}
	return leftOut, p.Check()
}

// Check returns the tools that the server offers and the lock lacks, as they are offered.
func Check(offer *upstream.Offer, lock *Lock) ([]Difference, error) {
	tools, differences, err := read(offer)
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		if _, why := lock.decide(tools[name]); why != "" {
			differences = append(differences, Difference{name, why})
		}
	}
	return differences, err
}

// Digest covers all that a server offers, in any order.
func Digest(offer *upstream.Offer) string {
	var digests []string
	for _, part := range append([]jsontext.Value{offer.Instructions}, offer.Tools...) {
		digest, err := canon.Definition(part)
		if err != nil {
			digest = document.SHA256(part)
		}
		digests = append(digests, digest)
	}
	slices.Sort(digests)
	return document.SHA256([]byte(strings.Join(digests, "\n")))
}
