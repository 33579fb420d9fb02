package composition

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Rule describes one kind of finding.
type Rule struct {
	ID           string   `yaml:"id"`
	Version      int      `yaml:"version"`
	Title        string   `yaml:"title"`
	Severity     Severity `yaml:"severity"`
	Category     string   `yaml:"category"`
	Description  string   `yaml:"description"`
	Remedy       string   `yaml:"remedy"`
	DoesNotProve string   `yaml:"does_not_prove"`
	References   []string `yaml:"references"`
	// Within is WithinTool (the default) or WithinScope.
	Within string `yaml:"within"`
	// Requires is short for one role for each capability that it names.
	Requires []string `yaml:"requires"`
	// Roles must all be filled for the rule to match.
	Roles []Role `yaml:"roles"`
	// Vet is what a match means for a third party's tool list: VetBlock,
	// VetReview, or "" for neither.
	Vet string `yaml:"vet"`
}

// Role is a part in a rule. A tool fills it when it has one of the
// capabilities or traits in Any and none of those in Unless.
type Role struct {
	Name   string   `yaml:"name"`
	Any    []string `yaml:"any"`
	Unless []string `yaml:"unless"`
}

// The values of Rule.Within and Rule.Vet.
const (
	WithinTool  = "tool"
	WithinScope = "scope"
	VetBlock    = "block"
	VetReview   = "review"
)

// DuplicateNameRule is the id of the rule for two definitions of one name.
const DuplicateNameRule = "duplicate_registration_name"

// AllRoles returns the roles that Requires stands for, and then Roles.
func (r *Rule) AllRoles() []Role {
	var roles []Role
	for _, name := range r.Requires {
		roles = append(roles, Role{Name: name, Any: []string{name}})
	}
	return append(roles, r.Roles...)
}

// BuiltinRules returns the rules that are always in force, sorted by id.
func BuiltinRules() []Rule { return slices.Clone(builtinRules()) }

var builtinRules = sync.OnceValue(func() []Rule {
	rules, err := loadRules(data, "data/rules", nil)
	if err != nil {
		panic(err)
	}
	for _, r := range flowRules() {
		rules = append(rules, r.Rule)
	}
	sortRules(rules)
	return rules
})

func sortRules(rules []Rule) {
	slices.SortFunc(rules, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
}

// Severity ranks findings and changes.
type Severity string

// The severities, from least to most severe.
const (
	Low      Severity = "low"
	Medium   Severity = "medium"
	High     Severity = "high"
	Critical Severity = "critical"
)

var severities = []Severity{Low, Medium, High, Critical}

// ParseSeverity reads a severity in any letter case.
func ParseSeverity(text string) (Severity, error) {
	severity := Severity(strings.ToLower(text))
	if !slices.Contains(severities, severity) {
		return "", fmt.Errorf("unknown severity %q; use low, medium, high or critical", text)
	}
	return severity, nil
}

// Rank orders severities: it is 1 for Low and 4 for Critical.
func (s Severity) Rank() int { return slices.Index(severities, s) + 1 }
