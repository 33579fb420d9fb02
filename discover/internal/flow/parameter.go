package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// anyArgument names the flow of a whole map of arguments.
const anyArgument = "*"

// patternCheck is the check that a schema's pattern makes.
const patternCheck = "pattern"

// Parameter is what a tool's schema says of one argument.
type Parameter struct {
	Name string
	// Scalar is true where it cannot carry text: a number, a Boolean, one of a fixed set, or a list of those.
	Scalar bool
	// check is what the schema asks of its text, if it has a name.
	check check
	// Members are those of an object, or of the objects in a list.
	Members []Parameter
}

// Parameters reads the members of an action's input.
func Parameters(input inventory.Schema) []Parameter {
	var parameters []Parameter
	for _, member := range input.Members() {
		parameter := Parameter{Name: member.Name, Scalar: isScalar(member.Schema)}
		parameter.read(member.Schema)
		parameters = append(parameters, parameter)
	}
	return parameters
}

// read adds what the schema of a value, or of its elements, says.
func (p *Parameter) read(schema inventory.Schema) {
	for _, choice := range schema.Choices() {
		var values []string
		for _, allowed := range choice.Enum {
			values = append(values, strings.Trim(string(allowed), `"`))
		}
		slices.Sort(values)
		switch {
		case choice.Items != nil:
			p.read(*choice.Items)
		case values != nil:
			// Nothing enforces it, or there would be no flow.
			p.check = check{name: memberCheck, operand: strings.Join(values, ", ")}
		case choice.Constrained():
			p.check = check{name: patternCheck, operand: cmp.Or(clipped(choice.Pattern), hole)}
		}
		p.Members = append(p.Members, Parameters(choice)...)
	}
}

func isScalar(schema inventory.Schema) bool {
	return !slices.ContainsFunc(schema.Choices(), func(choice inventory.Schema) bool {
		if choice.Items != nil {
			return !isScalar(*choice.Items)
		}
		isText := func(kind string) bool { return kind != "null" && !common().Types.Scalars.has(kind) }
		return !choice.Enforced && (len(choice.Type) == 0 || slices.ContainsFunc(choice.Type, isText))
	})
}

// argument is the model's argument that an input of an entrance stands for.
type argument struct {
	name        string
	schema      check
	declaration *ir.Node
}

// find returns the parameter that a member or its accessor names.
func find(parameters []Parameter, name string) *Parameter {
	for _, prefix := range append([]string{""}, common().Inputs.Accessors...) {
		if bare, ok := strings.CutPrefix(folded(name), prefix); ok {
			for i, p := range parameters {
				if strings.ReplaceAll(folded(p.Name), "-", "") == strings.ReplaceAll(bare, "-", "") {
					return &parameters[i]
				}
			}
		}
	}
	return nil
}

// holdsArguments reports whether a method's object may be the arguments themselves:
// its class has fields with types, and no constructor to give it anything else.
func (a *Analysis) holdsArguments(fn function) bool {
	object := fn.frame.Object()
	if object == nil || object.Kind != eval.Instance || len(a.resolver.Constructors(object.Of)) > 0 {
		return false
	}
	return a.owned[fn.node] && slices.ContainsFunc(a.resolver.Members(object.Of), func(member *ir.Node) bool {
		return member.Kind == ir.Assign && member.Kid(ir.TypeAt) != nil
	})
}

// argumentOf says which argument a hit comes from, if it is one that can carry text.
func (a *Analysis) argumentOf(t *Tool, e entrance, h hit) (found argument, ok bool) {
	known := common().Inputs
	path := strings.Split(h.path, separator)[1:]
	params := eval.Parameters(e.node)
	if h.input == 0 {
		isField := func(p Parameter) bool { return a.resolver.Declares(e.frame.Object(), p.Name) }
		if len(path) == 0 || !slices.ContainsFunc(t.Parameters, isField) {
			return found, false
		}
		return declared(t.Parameters, path, e.node)
	}
	param := params[h.input-1]
	name := a.libraryOf(param.File.Language).wireName(param)
	// The request, and the maps in it, only lead to the arguments.
	inner, explicit := path, known.Arguments.has(name)
	for len(inner) > 0 && known.Envelopes.has(inner[0]) {
		if find(t.Parameters, inner[0]) != nil && (len(inner) == 1 || find(t.Parameters, inner[1]) == nil) {
			break
		}
		explicit, inner = explicit || known.Arguments.has(inner[0]), inner[1:]
	}
	isMember := len(inner) > 0 && find(t.Parameters, inner[0]) != nil
	switch {
	case find(t.Parameters, name) != nil && (e.own || !isMember) && (!isMember || !known.Envelopes.has(name)):
		return declared(t.Parameters, append([]string{name}, path...), param)
	case isContext(param) && len(inner) == len(path):
		return found, false
	case isMember:
		return declared(t.Parameters, inner, param)
	case !e.own && h.owner == nil:
		return found, false
	}
	// The schema is not known, or the handler takes what it does not list.
	own := slices.DeleteFunc(slices.Clone(params), isContext)
	carries := explicit || t.Parameters == nil && (known.Envelopes.has(name) || e.own && len(own) > 0 && own[0] == param)
	switch {
	case len(inner) > 0 && carries:
		return argument{name: inner[0], declaration: param}, true
	case len(inner) > 0 || !carries && (!e.own || len(own) != 1):
		return found, false
	case len(t.Parameters) == 1:
		return declared(t.Parameters, []string{t.Parameters[0].Name}, param)
	case t.Parameters == nil && name != "" && !known.Envelopes.has(name):
		return argument{name: name, declaration: param}, true
	}
	return argument{name: anyArgument, declaration: param}, true
}

// isContext reports whether a parameter is one that the SDK fills in.
func isContext(param *ir.Node) bool {
	contexts := common().Inputs.Contexts
	written := eval.TypeName(param.Kid(ir.TypeAt))
	return contexts.has(written) || contexts.has(param.Kid(ir.TargetAt).Text) && !common().Types.Texts.has(written)
}

// declared follows a path through the schema, as far as that goes.
func declared(parameters []Parameter, path []string, declaration *ir.Node) (found argument, ok bool) {
	var names []string
	for _, name := range path {
		p := find(parameters, name)
		if p == nil && names != nil && common().Members.Scalars.has(name) {
			return found, false
		}
		if p == nil {
			break
		}
		if p.Scalar {
			return found, false
		}
		names, parameters, found.schema = append(names, p.Name), p.Members, p.check
	}
	found.name, found.declaration = strings.Join(names, "."), declaration
	return found, names != nil
}

// conforming returns a map of arguments that a schema in the code has accepted.
func (r *run) conforming(v *value, schema *ir.Node) *value {
	members, known := r.schemas[schema]
	if !known {
		members = Parameters(r.config.Schema(schema))
		r.schemas[schema] = members
	}
	for _, p := range members {
		if p.Scalar {
			v = v.withField(p.Name, unknown)
		} else if p.check.name != "" {
			p.check.at = schema
			v = v.withField(p.Name, escaped(v.member(p.Name), &p.check))
		}
	}
	return v
}
