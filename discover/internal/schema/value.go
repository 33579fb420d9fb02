package schema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// A schema that refers to itself, or doubles at each level, is unknown past these bounds.
const (
	maxDepth   = 40
	maxNodes   = 5_000
	maxMembers = 500
)

// enter takes a step down, unless a bound forbids it or the schema is inside itself.
func (s *reader) enter(at *ir.Node, f *eval.Frame) bool {
	if s.nodes++; s.nodes > maxNodes || len(s.path) > maxDepth || at != nil && slices.Contains(s.path, place{at, f}) {
		return false
	}
	s.path = append(s.path, place{at, f})
	return true
}

func (s *reader) leave() { s.path = s.path[:len(s.path)-1] }

// read returns the schema that a value stands for.
func (s *reader) read(v *eval.Value) node { return variants(s.readEach(v)) }

func (s *reader) readEach(v *eval.Value) (options []node) {
	for _, option := range v.Options() {
		if option.Kind != eval.Null {
			options = append(options, s.readOne(option))
		}
	}
	return options
}

func (s *reader) readOne(v *eval.Value) node {
	if !s.enter(v.Node, v.Frame) {
		return unknown()
	}
	defer s.leave()
	n := unknown()
	switch v.Kind {
	case eval.Map, eval.Func:
		if v.Kind == eval.Func && !v.Node.File.Language.ImplicitReceivers {
			return s.read(s.eval.Invoke(v, usage.NoArguments))
		}
		if !s.isKeywords(v) {
			return s.shape(v)
		}
		n = node{}
		s.keywords(&n, v)
	case eval.List:
		return s.parameters(v)
	case eval.String:
		if name := typeName(v.Text); name != "" {
			return ofType(name)
		}
		var written node
		if json.Unmarshal([]byte(v.Text), &written.Schema) == nil {
			return written
		}
	case eval.Class:
		return s.class(v)
	case eval.Instance:
		return s.class(v.Of)
	case eval.External:
		if block := blockOf(s.eval, v); block != nil {
			return s.readOne(block)
		}
		s.chain(&n, v)
	}
	s.changes(&n, v.Node, v.Frame)
	return n
}

func typeName(written string) string { return string(libraries().TypeNames[strings.ToLower(written)]) }

// isKeywords tells JSON Schema from a map of members, one of which may well be called "type".
func (s *reader) isKeywords(v *eval.Value) bool {
	return slices.ContainsFunc(s.entries(v), func(entry *eval.Item) bool {
		if entry.Key == nil {
			return false
		}
		switch value := s.eval.Force(entry); entry.Key.Text {
		case "type":
			return value.Is(eval.String) || value.Is(eval.List) || value.Kind == eval.External && !value.IsMade()
		case "description", "$ref", "$schema":
			return value.Is(eval.String)
		case "enum", "anyOf", "oneOf", "allOf", "required":
			return value.Is(eval.List)
		case "additionalProperties":
			return value.Is(eval.Bool)
		case "properties":
			return value.Is(eval.Map) && !s.isKeywords(value.First(eval.Map))
		}
		return false
	})
}

// shape reads a map from names to schemas as an object.
func (s *reader) shape(v *eval.Value) node {
	n := object()
	for _, entry := range s.entries(v) {
		switch value := s.eval.Force(entry); {
		case entry.Key == nil && value.Kind != eval.Map:
			n.extend(s.read(value))
		case entry.Key == nil || entry.Key.Kind != eval.String:
			n.doubt("properties")
		case !value.Absent():
			n.put(entry.Key.Text, s.property(value))
		}
	}
	return n
}

// parameters reads a list of records, each with the name of a member, as an object.
func (s *reader) parameters(list *eval.Value) node {
	n := object()
	for _, item := range s.eval.Elements(list) {
		record := s.eval.Force(item)
		name := s.usages.Member(record, "name")
		if record.Kind != eval.Map || !name.Is(eval.String) {
			return unknown()
		}
		var member node
		for _, keyword := range []string{"type", "description", "enum", "default"} {
			if value := s.usages.Member(record, keyword).Value; value != nil && !value.Absent() {
				s.keyword(&member, keyword, value)
			}
		}
		member.optional = !s.isTrue(s.usages.Member(record, "required"))
		n.put(usage.TextOf(name.Value), member)
	}
	// Each project has its own rule for what else counts, and for a parameter that does not say if it is required.
	n.doubt("*")
	return n
}

// property reads the schema of a member, where a map is always JSON Schema.
func (s *reader) property(v *eval.Value) node {
	if v.Kind != eval.Map || s.isKeywords(v) || !s.enter(v.Node, v.Frame) {
		return s.read(v)
	}
	defer s.leave()
	var n node
	s.keywords(&n, v)
	return n
}

// keywords applies the entries of a map.
func (s *reader) keywords(n *node, v *eval.Value) {
	for _, entry := range s.entries(v) {
		switch value := s.eval.Force(entry); {
		case entry.Key == nil && value.Kind == eval.External:
			n.Schema = s.read(value).Schema
		case entry.Key == nil || entry.Key.Kind != eval.String:
			n.doubt("*")
		case slices.Contains(notSent, entry.Key.Text) || value.Absent() && entry.Key.Text != "default":
		default:
			s.keyword(n, entry.Key.Text, value)
		}
	}
}

// notSent are the options in which a library takes its error messages.
var notSent = []string{"error", "message", "errorMap", "required_error", "invalid_type_error", "coerce"}

// blockOf returns the block in which Kotlin fills a JSON value, or nil.
func blockOf(e *eval.Evaluator, v *eval.Value) *eval.Value {
	if v.Kind == eval.External && v.Step == eval.StepCall && libraries().Blocks.Builders[v.Name()] && v.Args.At(0) != nil {
		v = e.Force(v.Args.At(0))
	}
	if v.Kind == eval.Func && v.Node.File.Language.ImplicitReceivers {
		return v
	}
	return nil
}

// filled returns the entries or elements that the calls of a block add.
func (s *reader) filled(block *eval.Value) (items []*eval.Item) {
	for _, statement := range block.Node.KidsOf(ir.BodyAt) {
		if statement.Kind == ir.Return {
			statement = statement.Kid(0)
		}
		f, words := s.eval.FrameAt(statement, block.Frame), libraries().Blocks
		switch {
		case statement.Is(ir.Call) && len(statement.Kids) == 3 && words.Entries[statement.Kid(0).Text]:
			items = append(items, &eval.Item{Key: s.eval.Eval(statement.Kid(1), f), Node: statement.Kid(2), Frame: f})
		case statement.Is(ir.Call) && len(statement.Kids) == 2 && words.Elements[statement.Kid(0).Text]:
			items = append(items, &eval.Item{Node: statement.Kid(1), Frame: f})
		default:
			items = append(items, eval.Field("", &eval.Value{}))
			items[len(items)-1].Key, items[len(items)-1].Rest = nil, true
		}
	}
	return items
}

func (s *reader) entries(v *eval.Value) []*eval.Item {
	if block := blockOf(s.eval, v); block != nil {
		return s.filled(block)
	}
	return s.eval.Entries(v)
}

// elements returns the values in a list or an enum, and whether those are all.
func (s *reader) elements(v *eval.Value) (values []*eval.Value, complete bool) {
	var items []*eval.Item
	switch block := blockOf(s.eval, v); {
	case block != nil:
		items = s.filled(block)
	case v.Kind == eval.String:
		return []*eval.Value{v}, true
	case v.Kind == eval.External && v.Step == eval.StepMember && v.Text == "options":
		for _, value := range s.read(v.Of).Enum {
			values = append(values, literal(strings.Trim(string(value), `"`)))
		}
		return values, values != nil
	default:
		items = s.eval.Elements(v)
	}
	complete = true
	for _, item := range items {
		if complete = complete && !item.Rest; !item.Rest {
			values = append(values, s.eval.Force(item))
		}
	}
	return values, complete
}

// literal is the value of a selector's constant.
func literal(text string) *eval.Value { return &eval.Value{Kind: eval.String, Text: text} }

// constant returns a value as JSON, or nil if it is not fully known.
func (s *reader) constant(v *eval.Value) jsontext.Value {
	if !s.enter(nil, nil) {
		return nil
	}
	defer s.leave()
	if truth, ok := s.usages.Flag(v); ok {
		return encode(truth)
	}
	switch v.Kind {
	case eval.Null:
		return jsontext.Value("null")
	case eval.String:
		return encode(v.Text)
	case eval.Number:
		if number, err := strconv.ParseFloat(strings.TrimRight(v.Text, "fFdDlLmM"), 64); err == nil {
			return encode(number)
		}
	case eval.List:
		if values, complete := s.constants(v); complete {
			return encode(values)
		}
	case eval.Map:
		members := map[string]jsontext.Value{}
		for _, entry := range s.eval.Entries(v) {
			value := s.constant(s.eval.Force(entry))
			if entry.Key == nil || entry.Key.Kind != eval.String || value == nil {
				return nil
			}
			members[entry.Key.Text] = value
		}
		return encode(members)
	case eval.External:
		return s.wrapped(v)
	}
	return nil
}

// wrapped returns the constant in a call that only gives it another type.
func (s *reader) wrapped(call *eval.Value) jsontext.Value {
	if call.Step != eval.StepCall || len(call.Args.Positional) != 1 {
		return nil
	}
	switch inner := s.eval.Force(call.Args.At(0)); {
	case libraries().Wrappers[call.Name()]:
		return s.constant(inner)
	case call.Name() == "RawMessage" && inner.Kind == eval.String && jsontext.Value(inner.Text).IsValid():
		return jsontext.Value(inner.Text)
	}
	return nil
}

func (s *reader) constants(v *eval.Value) (known []jsontext.Value, complete bool) {
	values, complete := s.elements(v)
	for _, value := range values {
		if text := s.constant(value); text == nil {
			complete = false
		} else {
			known = append(known, text)
		}
	}
	return known, complete
}

// texts returns the strings in a list, or the keys of a mask.
func (s *reader) texts(v *eval.Value) (texts []string, complete bool) {
	values, complete := s.elements(v)
	if v.Kind == eval.Map {
		values = nil
		for _, entry := range s.eval.Entries(v) {
			values = append(values, eval.KeyOf(entry))
		}
	}
	for _, value := range values {
		if complete = complete && value.Kind == eval.String; value.Kind == eval.String {
			texts = append(texts, value.Text)
		}
	}
	return texts, complete
}
