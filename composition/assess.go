package composition

import (
	"fmt"
	"slices"

	"github.com/ambit/ambit/discover"
)

// Assess judges every action of an inventory and runs the rules over them. It
// fails only on wrong options.
func Assess(inv *discover.Inventory, o Options) (*Assessment, error) {
	rules := slices.Concat(builtinRules(), o.Rules)
	sortRules(rules)
	if err := checkOptions(rules, o.Ignore); err != nil {
		return nil, err
	}
	assessment := &Assessment{Inventory: inv, Rules: rules, Actions: make([]Action, len(inv.Actions))}
	scopes := groupByScope(assessment)
	code := newCodeGraph()
	for _, scope := range scopes {
		markNameClashes(scope)
		prefixes := sharedPrefixes(scope.tools)
		for _, tool := range scope.tools {
			tool.judge(prefixes, code)
		}
	}
	newMatcher(assessment, o.Ignore).run(scopes)
	return assessment, nil
}

func checkOptions(rules []Rule, ignores []Ignore) error {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		if ids[i] = rule.ID; i > 0 && ids[i-1] == rule.ID {
			return fmt.Errorf("two rules have the id %q", rule.ID)
		}
	}
	for _, ignore := range ignores {
		if !slices.Contains(ids, ignore.Rule) {
			return fmt.Errorf("cannot ignore unknown rule %q; use %s", ignore.Rule, choices(ids))
		}
	}
	return nil
}

// tool is an action while it is being judged.
type tool struct {
	*Action
	name  []word
	facts facts
}

func (t *tool) judge(prefixes wordSet, code *codeGraph) {
	t.addDeclaredTraits()
	t.addDirectives()
	stated := t.readDeclaration(prefixes)
	code.follow(t, &stated)
	t.Can = t.facts.capabilities()
	t.Classification = classify(t, stated)
	t.Before = t.Classification.Decision
}
