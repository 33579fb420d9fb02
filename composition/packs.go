package composition

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/internal/suggest"
	"github.com/ambit/ambit/internal/yamlfile"
)

const maxPackBytes = 1 << 20

// LoadRules reads every .yaml and .yml file in a folder and below it, and
// returns their rules sorted by id. A file holds one rule, a list of rules, or
// several documents. Errors start with the file and line.
func LoadRules(fsys fs.FS) ([]Rule, error) {
	return loadRules(fsys, ".", builtinRules())
}

func loadRules(fsys fs.FS, root string, builtin []Rule) ([]Rule, error) {
	loader := packLoader{defined: map[string]string{}}
	for _, rule := range builtin {
		loader.defined[rule.ID] = "a built-in rule"
	}
	err := fs.WalkDir(fsys, root, func(file string, entry fs.DirEntry, err error) error {
		extension := strings.ToLower(path.Ext(file))
		if err != nil || entry.IsDir() || extension != ".yaml" && extension != ".yml" {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() || info.Size() > maxPackBytes {
			return fmt.Errorf("%s: a rule file must be a regular file, not a link, of at most 1 MiB", file)
		}
		text, err := fs.ReadFile(fsys, file)
		if err == nil {
			loader.readFile(file, text)
		}
		return err
	})
	if err = errors.Join(append(loader.Problems, err)...); err != nil {
		return nil, err
	}
	if len(loader.rules) == 0 {
		return nil, errors.New("the folder holds no rule; rules are read from .yaml and .yml files")
	}
	sortRules(loader.rules)
	return loader.rules, nil
}

// packLoader collects rules, and every problem with them, so that one run reports all.
type packLoader struct {
	yamlfile.Report
	rules []Rule
	// defined says where each id was first used.
	defined map[string]string
}

// failYAML rewrites the library's "line 3: ..." as "file:3: ...".
func (l *packLoader) failYAML(err error) {
	for _, message := range yamlfile.Messages(err) {
		rest, hasLine := strings.CutPrefix(message, "line ")
		if !hasLine {
			rest = "1: " + message
		}
		l.Problems = append(l.Problems, fmt.Errorf("%s:%s", l.Name, rest))
	}
}

func (l *packLoader) readFile(file string, text []byte) {
	l.Name = file
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			if !errors.Is(err, io.EOF) {
				l.failYAML(err)
			}
			return
		}
		nodes := document.Content
		if nodes[0].Kind == yaml.SequenceNode {
			nodes = nodes[0].Content
		}
		for _, node := range nodes {
			if node.Tag != "!!null" {
				l.readRule(node)
			}
		}
	}
}

func (l *packLoader) readRule(node *yaml.Node) {
	if node.Kind != yaml.MappingNode {
		l.Fail(node, "a rule is a mapping with id, title, severity and requires")
		return
	}
	l.checkKeys(node, reflect.TypeFor[Rule]())
	var rule Rule
	if err := node.Decode(&rule); err != nil {
		l.failYAML(err)
		return
	}
	l.checkIdentity(node, &rule)
	l.checkRoles(node, &rule)
	l.checkChoices(node, &rule)
	rule.Description = cmp.Or(strings.TrimSpace(rule.Description), rule.Title)
	rule.Remedy = strings.TrimSpace(rule.Remedy)
	rule.DoesNotProve = cmp.Or(strings.TrimSpace(rule.DoesNotProve),
		"Having these capabilities together does not prove that data flows between them.")
	l.rules = append(l.rules, rule)
}

func (l *packLoader) checkKeys(mapping *yaml.Node, of reflect.Type) {
	var keys []string
	for field := range of.Fields() {
		keys = append(keys, field.Tag.Get("yaml"))
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if key := mapping.Content[i]; !slices.Contains(keys, key.Value) {
			l.Fail(key, "unknown key %q; use %s", key.Value, suggest.OneOf(keys))
		}
	}
}

func (l *packLoader) checkIdentity(node *yaml.Node, rule *Rule) {
	at := yamlfile.Member(node, "id")
	switch first, taken := l.defined[rule.ID]; {
	case rule.ID == "" || strings.TrimLeft(strings.ToLower(rule.ID), "abcdefghijklmnopqrstuvwxyz0123456789_-.") != "":
		l.Fail(at, "a rule needs an id of letters, digits, dots, dashes and underscores, such as CAP901")
	case taken:
		l.Fail(at, "the id %q is already that of %s", rule.ID, first)
	default:
		l.defined[rule.ID] = fmt.Sprintf("the rule at %s:%d", l.Name, at.Line)
	}
	if strings.TrimSpace(rule.Title) == "" {
		l.Fail(node, "a rule needs a title")
	}
}

func (l *packLoader) checkRoles(node *yaml.Node, rule *Rule) {
	if len(rule.Requires)+len(rule.Roles) == 0 {
		l.Fail(yamlfile.Member(node, "requires"),
			"a rule needs at least one capability under requires; use %s", suggest.OneOf(terms().names))
	}
	l.checkFacts(node, "requires", rule.Requires)
	for i, role := range rule.Roles {
		at := yamlfile.Item(node, "roles", i)
		if at.Kind == yaml.MappingNode {
			l.checkKeys(at, reflect.TypeFor[Role]())
		}
		if role.Name == "" || len(role.Any) == 0 {
			l.Fail(at, "a role needs a name, and at least one capability under any")
		}
		l.checkFacts(at, "any", role.Any)
		l.checkFacts(at, "unless", role.Unless)
	}
}

func (l *packLoader) checkFacts(mapping *yaml.Node, key string, names []string) {
	for i, name := range names {
		if !slices.Contains(terms().names, name) {
			l.Fail(yamlfile.Item(mapping, key, i), "unknown capability %q; use %s", name, suggest.OneOf(terms().names))
		}
	}
}

func (l *packLoader) checkChoices(node *yaml.Node, rule *Rule) {
	var err error
	if rule.Severity, err = ParseSeverity(string(rule.Severity)); err != nil {
		l.Fail(yamlfile.Member(node, "severity"), "%v", err)
	}
	if rule.Within = cmp.Or(rule.Within, WithinTool); rule.Within != WithinTool && rule.Within != WithinScope {
		l.Fail(yamlfile.Member(node, "within"), "unknown value %q for within; use tool or scope", rule.Within)
	}
	switch rule.Vet {
	case VetBlock, VetReview:
	case "none":
		rule.Vet = ""
	case "":
		rule.Vet = map[Severity]string{Critical: VetBlock, High: VetBlock, Medium: VetReview}[rule.Severity]
	default:
		l.Fail(yamlfile.Member(node, "vet"), "unknown value %q for vet; use block, review or none", rule.Vet)
	}
}
