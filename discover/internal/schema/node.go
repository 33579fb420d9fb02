package schema

import (
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/discover/inventory"
)

// node is a schema together with what its place in an object depends on. Nodes are copied
// freely, so a method replaces a slice or a map and never writes into one.
type node struct {
	inventory.Schema
	optional bool
	// The rest is said of a declared field or its class.
	name, casing    string
	hidden, flatten bool
}

func ofType(name string) node { return node{Schema: inventory.Schema{Type: inventory.Types{name}}} }

func unknown() node { return node{Schema: inventory.Schema{Unknown: []string{inventory.AnyKeyword}}} }

func object() node {
	n := ofType("object")
	n.Properties = inventory.Properties{}
	return n
}

func (n *node) isUnknown() bool {
	return slices.Contains(n.Unknown, inventory.AnyKeyword) && n.Type == nil && n.AnyOf == nil
}

// doubt marks keywords as not fully known.
func (n *node) doubt(keywords ...string) {
	for _, keyword := range keywords {
		if !slices.Contains(n.Unknown, keyword) {
			n.Unknown = append(slices.Clip(n.Unknown), keyword)
		}
	}
}

// set gives a keyword that has no field its value; nil is one that is not known.
func (n *node) set(keyword string, value jsontext.Value) {
	if value == nil {
		n.doubt(keyword)
		return
	}
	others := map[string]jsontext.Value{}
	maps.Copy(others, n.Others)
	others[keyword], n.Others = value, others
}

// encode returns nil for text that is not UTF-8.
func encode[T any](value T) jsontext.Value {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return nil
	}
	return text
}

// kind is the first type that the schema allows, or "".
func (n *node) kind() string {
	if choices := n.Choices(); len(choices) > 0 && len(choices[0].Type) > 0 {
		return choices[0].Type[0]
	}
	return ""
}

func (n *node) member(name string) (node, bool) {
	if at := n.Properties.Index(name); at >= 0 {
		return node{Schema: n.Properties[at].Schema, optional: !slices.Contains(n.Required, name)}, true
	}
	return unknown(), false
}

// describe adds a member or replaces it, and leaves alone whether it is required.
func (n *node) describe(name string, member inventory.Schema) {
	property := inventory.Property{Name: name, Schema: member}
	if at := n.Properties.Index(name); at >= 0 {
		n.Properties = slices.Clone(n.Properties)
		n.Properties[at] = property
	} else if len(n.Properties) < maxMembers {
		n.Properties = append(slices.Clip(n.Properties), property)
	} else {
		n.doubt("properties")
	}
}

func (n *node) put(name string, member node) {
	n.describe(name, member.Schema)
	n.require(name, !member.optional)
}

func (n *node) require(name string, required bool) {
	if at := slices.Index(n.Required, name); at >= 0 && !required {
		n.Required = slices.Concat(n.Required[:at], n.Required[at+1:])
	} else if at < 0 && required && len(n.Required) < maxMembers {
		n.Required = append(slices.Clip(n.Required), name)
	}
}

func (n *node) remove(name string) {
	if at := n.Properties.Index(name); at >= 0 {
		n.Properties = slices.Delete(slices.Clone(n.Properties), at, at+1)
	}
	n.require(name, false)
}

// extend adds the members of another object.
func (n *node) extend(other node) {
	if n.isUnknown() {
		*n = object()
		n.doubt("properties")
	}
	for _, property := range other.Properties {
		member, _ := other.member(property.Name)
		n.put(property.Name, member)
	}
	if other.Properties == nil || slices.Contains(other.Unknown, "properties") {
		n.doubt("properties")
	}
}

// union allows any of the schemas.
func union(branches ...node) node {
	var n node
	for _, branch := range branches {
		n.optional, n.hidden = n.optional || branch.optional, n.hidden || branch.hidden
		inner := []inventory.Schema{branch.Schema}
		if reflect.DeepEqual(branch.Schema, inventory.Schema{AnyOf: branch.AnyOf}) && branch.AnyOf != nil {
			inner = branch.AnyOf
		}
		for _, schema := range inner {
			if !slices.ContainsFunc(n.AnyOf, func(other inventory.Schema) bool { return reflect.DeepEqual(schema, other) }) {
				n.AnyOf = append(n.AnyOf, schema)
			}
		}
	}
	if len(n.AnyOf) == 1 {
		n.Schema = n.AnyOf[0]
	}
	return n
}

// allowNull keeps the description and the default where a reader looks for them.
func (n *node) allowNull() {
	inner := node{Schema: n.Schema}
	inner.Description = ""
	outer := union(inner, ofType("null"))
	outer.Description = n.Description
	n.Schema = outer.Schema
}

// variants joins what a schema may be at run time. Objects become one with all of their members.
func variants(options []node) node {
	n := union(options...)
	isOther := func(option node) bool { return option.Properties == nil && !option.isUnknown() }
	switch {
	case len(options) == 0:
		return unknown()
	case reflect.DeepEqual(n.Schema, options[0].Schema):
		return n
	case slices.ContainsFunc(options, isOther):
		n.Description = options[0].Description
		n.doubt("anyOf")
		return n
	}
	n.Schema = object().Schema
	for _, option := range options {
		for _, property := range option.Properties {
			if n.Properties.Index(property.Name) >= 0 {
				continue
			}
			var members []node
			optional := false
			for _, other := range options {
				member, ok := other.member(property.Name)
				if optional = optional || !ok && !other.isUnknown(); ok {
					members = append(members, member)
				}
			}
			member := variants(members)
			member.optional = member.optional || optional
			n.put(property.Name, member)
		}
	}
	n.doubt("properties")
	return n
}

// choicesAmong returns the distinct objects that a condition picks among, the smallest first.
// There are none if there is but one, or if one is not known.
func choicesAmong(options []node) (choices []inventory.Schema) {
	for _, option := range options {
		if option.Properties == nil {
			return nil
		}
		isSame := func(other inventory.Schema) bool { return reflect.DeepEqual(option.Schema, other) }
		if !slices.ContainsFunc(choices, isSame) {
			choices = append(choices, option.Schema)
		}
	}
	if len(choices) < 2 {
		return nil
	}
	slices.SortStableFunc(choices, func(a, b inventory.Schema) int { return len(a.Properties) - len(b.Properties) })
	// It is shown by itself, and must not pass for the only one.
	first := node{Schema: choices[0]}
	first.doubt("properties")
	choices[0] = first.Schema
	return choices
}
