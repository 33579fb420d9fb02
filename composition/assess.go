package composition

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/discover/inventory"
)

// batchSize is how many tools are worth a goroutine.
const batchSize = 100

// Assess judges every action of an inventory and runs the rules over them. It
// fails only on wrong options.
func Assess(inv *inventory.Inventory, o Options) (*Assessment, error) {
	rules := slices.Concat(builtinRules(), o.Rules)
	sortRules(rules)
	if err := o.check(rules); err != nil {
		return nil, err
	}
	assessment := &Assessment{Inventory: inv, Rules: rules, Actions: make([]Action, len(inv.Actions))}
	scopes := groupByScope(assessment)

	// Code and text are independent until they are weighed, so they are read side by side.
	var reading sync.WaitGroup
	var code *codeGraph
	reading.Go(func() { code = newCodeGraph(inv.Actions, o.Libraries) })
	for _, scope := range scopes {
		markNameClashes(scope)
		prefixes := sharedPrefixes(scope.tools)
		for batch := range slices.Chunk(scope.tools, batchSize) {
			reading.Go(func() {
				for _, tool := range batch {
					tool.readText(prefixes)
				}
			})
		}
	}
	reading.Wait()
	assessment.code = code

	corrections := map[string][]Correction{}
	for _, c := range o.Corrections {
		corrections[c.Tool] = append(corrections[c.Tool], c)
	}
	for _, scope := range scopes {
		for _, tool := range scope.tools {
			tool.judge(code, corrections[tool.Name])
		}
	}
	newMatcher(assessment, o.Ignore).run(scopes)
	return assessment, nil
}

// tool is an action while it is being judged.
type tool struct {
	*Action
	name   []word
	facts  facts
	stated statement
	// listed is true for a tool from a declared list, whose parameters are all known.
	listed bool
}

func (t *tool) readText(prefixes wordSet) {
	t.addDeclaredTraits()
	t.addDirectives()
	t.stated = t.readDeclaration(prefixes)
}

func (t *tool) judge(code *codeGraph, corrections []Correction) {
	code.follow(t)
	t.correct(corrections)
	t.Can = t.facts.capabilities()
	t.Classification = classify(t)
	t.Before = t.Classification.Decision
}

// scope is a server or agent with the tools that it holds.
type scope struct {
	key     string
	kind    inventory.ScopeKind
	tools   []*tool
	reaches []*scope
}

// groupByScope fills in the assessment's actions and returns them by scope.
func groupByScope(assessment *Assessment) []*scope {
	var scopes []*scope
	byKey := map[string]*scope{}
	scopeOf := func(key string) *scope {
		if byKey[key] == nil {
			byKey[key] = &scope{key: key}
			scopes = append(scopes, byKey[key])
		}
		return byKey[key]
	}
	inv := assessment.Inventory
	for _, found := range inv.Scopes {
		s := scopeOf(found.Key)
		s.kind = found.Kind
		for _, key := range found.Reaches {
			s.reaches = append(s.reaches, scopeOf(key))
		}
	}
	tools := make([]tool, len(inv.Actions))
	for i := range inv.Actions {
		action := &inv.Actions[i]
		assessment.Actions[i].Action = action
		s := scopeOf(action.Scope)
		tools[i] = tool{
			listed: s.kind == inventory.ScopeList,
			Action: &assessment.Actions[i],
			name:   vocabulary().identifier(action.Name),
		}
		s.tools = append(s.tools, &tools[i])
	}
	return scopes
}

// closure lists s and every scope that it can hand work to, directly or not.
func (s *scope) closure() []*scope {
	joined := []*scope{s}
	seen := map[*scope]bool{s: true}
	for i := 0; i < len(joined); i++ {
		for _, next := range joined[i].reaches {
			if !seen[next] {
				seen[next] = true
				joined = append(joined, next)
			}
		}
	}
	return joined
}

// sharedPrefixes returns the words with which several names start, such as
// "jira" in jira_get_issue and jira_add_comment.
func sharedPrefixes(tools []*tool) wordSet {
	shared := wordSet{}
	for _, t := range tools {
		if len(t.name) > 1 {
			_, seen := shared[t.name[0].text]
			shared[t.name[0].text] = seen
		}
	}
	return shared
}
