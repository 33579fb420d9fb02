package eval

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ambit/ambit/grammars/ir"
)

const (
	// maxCombinations bounds the strings that parts with several options make.
	maxCombinations = 256
	// maxText bounds a computed string, which doubling would grow without end.
	maxText = 1 << 16
)

func (e *Evaluator) template(n *ir.Node, f *Frame) *Value {
	parts := make([]*Value, len(n.Kids))
	for i, kid := range n.Kids {
		if parts[i] = e.Eval(kid, f); e.spoils(parts[i]) {
			return unknown(n, f)
		}
	}
	return e.concatenate(n, f, parts)
}

// spoils reports whether a part leaves nothing to be learnt from the others: half a text resolves no name.
func (e *Evaluator) spoils(part *Value) bool { return !e.deep && !part.Is(String) && !part.Is(Number) }

// concatenate joins parts into a string. An Unknown result keeps, as its Text,
// what could be read, with "…" for the rest.
func (e *Evaluator) concatenate(n *ir.Node, f *Frame, parts []*Value) *Value {
	texts := []string{""}
	var missing []*Value
	var at *ir.Node
	for _, part := range parts {
		var next []string
		at = nil
		for _, option := range present(part).Options() {
			if option.Kind != String && option.Kind != Number {
				missing = append(missing, option)
				continue
			}
			at = option.At
			for _, prefix := range texts {
				next = append(next, prefix+option.Text)
			}
		}
		if len(next) > maxCombinations || len(next) > 0 && len(next[0]) > maxText {
			return unknown(n, f, parts...)
		}
		if next == nil {
			v := unknown(n, f, parts...)
			v.Text = sketch(parts)
			return v
		}
		texts = next
	}
	var values []*Value
	for _, t := range texts {
		values = append(values, &Value{Kind: String, Text: t, Node: n, Frame: f, At: at})
	}
	if missing != nil {
		values = append(values, unknown(n, f, missing...))
	}
	return Join(values...)
}

func sketch(parts []*Value) string {
	var b strings.Builder
	for _, part := range parts {
		if part.Kind != External && part.Kind <= String && part.Text != "" && b.Len() < maxText {
			b.WriteString(part.Text)
		} else {
			b.WriteString("…")
		}
	}
	return b.String()
}

func (e *Evaluator) joined(list, separator *Value, args *Arguments) *Value {
	var parts []*Value
	for _, item := range e.Elements(list) {
		if e.RuledOut(item) {
			continue
		}
		if parts != nil {
			parts = append(parts, separator)
		}
		if parts = append(parts, e.Force(item)); e.spoils(parts[len(parts)-1]) {
			return unknown(args.Node, args.Frame)
		}
	}
	v := e.concatenate(args.Node, args.Frame, parts)
	if first := slices.IndexFunc(parts, func(part *Value) bool { return part.At != nil }); first >= 0 {
		return v.enteredAt(parts[first].At)
	}
	return v
}

// format fills "%s", "{}", "{0}" and "{name}".
func (e *Evaluator) format(n *ir.Node, f *Frame, template *Value, args *Arguments) *Value {
	var parts []*Value
	rest, next := template.Text, 0
	for {
		start := strings.IndexAny(rest, "%{")
		if start < 0 || start == len(rest)-1 {
			return e.concatenate(n, f, append(parts, text(rest)))
		}
		end, item := start+2, args.At(next)
		if rest[start] == '{' {
			end = start + max(strings.IndexByte(rest[start:], '}')+1, 1)
			key := strings.Trim(rest[start:end], "{}")
			if at, err := strconv.Atoi(key); err == nil {
				item = args.At(at)
			} else if key != "" {
				item = args.Named(key)
			}
		}
		if item == nil {
			parts = append(parts, text(rest[:end]))
		} else {
			parts, next = append(parts, text(rest[:start]), e.Force(item)), next+1
		}
		rest = rest[end:]
	}
}

func (e *Evaluator) slice(n *ir.Node, f *Frame) *Value {
	return each(e.Eval(n.Kid(0), f), func(v *Value) *Value {
		if v.Kind != String {
			return v
		}
		return cut(v, e.Eval(n.Kid(1), f), e.Eval(n.Kid(2), f), n, f)
	})
}

func cut(s, low, high *Value, n *ir.Node, f *Frame) *Value {
	bounds := []int{0, len(s.Text)}
	for i, bound := range []*Value{low, high} {
		if bound.Kind == Null {
			continue
		}
		at, err := strconv.Atoi(bound.Text)
		if err != nil || bound.Kind != Number {
			return unknown(n, f, bound)
		}
		if at < 0 {
			at += len(s.Text)
		}
		bounds[i] = min(max(at, 0), len(s.Text))
	}
	return s.rewritten(s.Text[bounds[0]:max(bounds[0], bounds[1])])
}

func (v *Value) rewritten(s string) *Value {
	if len(s) > maxText {
		return unknown(v.Node, v.Frame)
	}
	return &Value{Kind: String, Text: s, Node: v.Node, Frame: v.Frame, At: v.At}
}

func (e *Evaluator) textFunction(op operation, name string, args *Arguments) *Value {
	others := &Arguments{Node: args.Node, Frame: args.Frame, Positional: args.Positional[min(1, len(args.Positional)):]}
	return each(e.at(args, 0), func(first *Value) *Value {
		switch {
		case name == "Join":
			return e.joined(first, e.at(args, 1), args)
		case first.Kind != String:
			return unknown(args.Node, args.Frame, first)
		case op == opLength:
			return &Value{Kind: Number, Text: strconv.Itoa(len(first.Text))}
		case op == opRegexp:
			// A compiled pattern is its text, marked by the call that compiled it.
			return &Value{Kind: String, Text: first.Text, Node: args.Node, Args: args}
		case op == opFormat:
			return e.format(args.Node, args.Frame, first, others)
		case op == opSubstitute && name == "sub":
			return substitute(e.at(args, 2), first.Text, e.at(args, 1), args)
		case op == opSubstitute:
			return substitute(first, e.at(args, 1).Text, e.at(args, 2), args)
		}
		return e.textMethod(first, name, others)
	})
}

// textMethod evaluates a method of strings, or returns nil.
func (e *Evaluator) textMethod(s *Value, name string, args *Arguments) *Value {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	switch name {
	case "lower", "tolowercase", "lowercase", "tolower", "tolowerinvariant", "casefold", "toasciilowercase":
		return s.rewritten(strings.ToLower(s.Text))
	case "upper", "touppercase", "uppercase", "toupper", "toupperinvariant":
		return s.rewritten(strings.ToUpper(s.Text))
	case "capitalize":
		return s.rewritten(strings.ToUpper(s.Text[:min(1, len(s.Text))]) + s.Text[min(1, len(s.Text)):])
	case "trimindent", "stripindent", "trimmargin", "trimspace":
		return s.rewritten(strings.TrimSpace(s.Text))
	case "isupper":
		return decided(s.Text != strings.ToLower(s.Text) && s.Text == strings.ToUpper(s.Text))
	case "islower":
		return decided(s.Text != strings.ToUpper(s.Text) && s.Text == strings.ToLower(s.Text))
	case "isempty", "isblank":
		return decided(s.Text == "")
	case "format", "formatted":
		return e.format(args.Node, args.Frame, s, args)
	case "join":
		return e.joined(e.at(args, 0), s, args)
	case "slice", "substring":
		return cut(s, e.at(args, 0), e.at(args, 1), args.Node, args.Frame)
	case "charat":
		at, _ := strconv.Atoi(e.at(args, 0).Text)
		return e.position(s, at, args.Node, args.Frame)
	case "sub":
		return substitute(e.at(args, 1), s.Text, e.at(args, 0), args)
	case "replaceallstring":
		return substitute(e.at(args, 0), s.Text, e.at(args, 1), args)
	case "replace", "replaceall":
		return e.replace(s, name, args)
	}
	if apply := textWithArgument[name]; apply != nil {
		return each(e.at(args, 0), func(argument *Value) *Value {
			if argument.Kind != String && argument.Kind != Null {
				return unknown(args.Node, args.Frame, argument)
			}
			return apply(s, argument.Text)
		})
	}
	return nil
}

var textWithArgument = map[string]func(s *Value, argument string) *Value{
	"strip": trimBoth, "trim": trimBoth, "trimmatches": trimBoth,
	"lstrip": trimLeft, "trimstart": trimLeft, "rstrip": trimRight, "trimend": trimRight,
	"removeprefix": removePrefix, "trimprefix": removePrefix, "removesuffix": removeSuffix, "trimsuffix": removeSuffix,
	"startswith": func(s *Value, prefix string) *Value { return decided(strings.HasPrefix(s.Text, prefix)) },
	"endswith":   func(s *Value, suffix string) *Value { return decided(strings.HasSuffix(s.Text, suffix)) },
	"concat":     func(s *Value, suffix string) *Value { return s.rewritten(s.Text + suffix) },
	"split": func(s *Value, separator string) *Value {
		v := &Value{Kind: List, Node: s.Node}
		for part := range strings.SplitSeq(s.Text, separator) {
			v.items = append(v.items, itemOf(s.rewritten(part)))
		}
		return v
	},
}

func within(set string) func(rune) bool {
	if set == "" {
		return unicode.IsSpace
	}
	return func(r rune) bool { return strings.ContainsRune(set, r) }
}

func trimBoth(s *Value, set string) *Value { return s.rewritten(strings.TrimFunc(s.Text, within(set))) }

func trimLeft(s *Value, set string) *Value {
	return s.rewritten(strings.TrimLeftFunc(s.Text, within(set)))
}

func trimRight(s *Value, set string) *Value {
	return s.rewritten(strings.TrimRightFunc(s.Text, within(set)))
}

func removePrefix(s *Value, p string) *Value { return s.rewritten(strings.TrimPrefix(s.Text, p)) }

func removeSuffix(s *Value, p string) *Value { return s.rewritten(strings.TrimSuffix(s.Text, p)) }

func (e *Evaluator) replace(s *Value, method string, args *Arguments) *Value {
	old, replacement := e.at(args, 0), e.at(args, 1)
	language := args.Node.File.Language
	switch {
	case old.Node.Is(ir.Regexp):
		return substitute(s, old.Node.Text, replacement, args)
	case old.Kind != String || replacement.Kind != String:
		return unknown(args.Node, args.Frame, old, replacement)
	case (strings.Count(s.Text, old.Text)+1)*len(replacement.Text) > maxText:
		return unknown(args.Node, args.Frame)
	case old.Args != nil || method == "replaceall" && language.MethodsApart:
		return substitute(s, old.Text, replacement, args)
	case method == "replace" && language.Prototypes:
		return s.rewritten(strings.Replace(s.Text, old.Text, replacement.Text, 1))
	}
	return s.rewritten(strings.ReplaceAll(s.Text, old.Text, replacement.Text))
}

// boundaries are the look-around idioms for word boundaries in camel case, which Go's engine lacks.
var boundaries = map[string][2]string{
	`(?<!^)(?=[A-Z])`:        {`\B()([A-Z])`, "${2}"},
	`(?<=[a-z])(?=[A-Z])`:    {`([a-z])([A-Z])`, "${2}"},
	`(?<=[a-z0-9])(?=[A-Z])`: {`([a-z0-9])([A-Z])`, "${2}"},
}

// substitute replaces the matches of a pattern.
func substitute(s *Value, pattern string, replacement *Value, args *Arguments) *Value {
	if s.Kind != String || replacement.Kind != String || len(pattern) > 1000 {
		return unknown(args.Node, args.Frame, s, replacement)
	}
	template := replacement.Text
	for group := '0'; group <= '9'; group++ {
		named := "${" + string(group) + "}"
		template = strings.NewReplacer(`\`+string(group), named, "$"+string(group), named).Replace(template)
	}
	template = strings.ReplaceAll(template, "$&", "${0}")
	if boundary, ok := boundaries[pattern]; ok {
		pattern, template = boundary[0], "${1}"+template+boundary[1]
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil || len(s.Text)*len(template) > maxText*16 {
		return unknown(args.Node, args.Frame)
	}
	return s.rewritten(compiled.ReplaceAllString(s.Text, template))
}
