package baseline

import "slices"

// ownFinding is a finding within one tool, as it is stored: inside the tool's
// entry. A new tool is then one insertion, which seldom meets another branch's.
type ownFinding struct {
	Rule string `json:"rule"`
	review
	Roles []string `json:"roles"`
}

// nested returns the entries with each tool's own findings moved into it.
func (e entries) nested() entries {
	e.Actions = slices.Clone(e.Actions)
	holders := map[id]*action{}
	for i := range slices.Backward(e.Actions) {
		holders[e.Actions[i].id()] = &e.Actions[i]
	}
	var shared []finding
	for _, f := range e.Findings {
		tool := id{f.Scope, f.Tool}
		if holders[tool] == nil || slices.ContainsFunc(f.Members, func(m member) bool { return f.idOf(m) != tool }) {
			shared = append(shared, f)
			continue
		}
		own := ownFinding{Rule: f.Rule, review: f.review}
		for _, m := range f.Members {
			own.Roles = append(own.Roles, m.Role)
		}
		holders[tool].Findings = append(holders[tool].Findings, own)
	}
	e.Findings = shared
	return e
}

// flatten undoes nested.
func (e *entries) flatten() {
	for i := range e.Actions {
		a := &e.Actions[i]
		for _, own := range a.Findings {
			f := finding{Rule: own.Rule, Scope: a.Scope, Tool: a.Name, review: own.review}
			for _, role := range own.Roles {
				f.Members = append(f.Members, member{Action: a.Name, Role: role})
			}
			e.Findings = append(e.Findings, f)
		}
		a.Findings = nil
	}
	findings.sort(e.Findings)
}
