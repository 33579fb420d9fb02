// Package tools holds the tools, scopes and unresolved entries of one group of
// packages as places in its source, and reads one tool from a usage.
package tools

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Tool is one definition, as read in one context.
type Tool struct {
	Usage *usage.Usage
	// Origin is the call, map, function or class that defines it. It differs
	// from the usage's call where a wrapper or a table stands between them.
	Origin *ir.Node
	// Name has no value for a tool that takes its name from a key.
	Name                                          usage.Part
	Description, Schema, Handler, Hints, Approval usage.Part
	// Registered is the schema as it reaches the SDK, where Schema may be that of the record behind a wrapper.
	Registered usage.Part
	// BySignature is true if the handler's parameters are the schema where no other is known.
	BySignature bool
	// Derived is true if the name is that of a function, class or agent.
	Derived bool
	// Object is the first-party object that is the tool, if there is one.
	Object *eval.Value
	// Shared are the wrappers and dispatchers that run before its own code.
	Shared []*eval.Value
	// Route is set for an HTTP operation behind a bridge.
	Route *inventory.Route
	// Can is what its row says that it does.
	Can []string
	// Via are the places whose conditions decide whether it is registered.
	Via        []*ir.Node
	Confidence inventory.Confidence
}

// Runs makes a function the tool's own, and what was its handler a wrapper of that.
func (t *Tool) Runs(handler usage.Part) {
	if t.Handler.Value != nil {
		for _, fn := range t.Handler.Value.Options() {
			if fn.Kind == eval.Func && (handler.Value == nil || handler.Value.Node != fn.Node) {
				t.Shared = append(slices.Clip(t.Shared), fn)
			}
		}
	}
	t.Handler = handler
}

// Share adds a function that runs before the tool's own code, unless it is there.
func (t *Tool) Share(fn *eval.Value) {
	if !slices.ContainsFunc(t.Shared, func(other *eval.Value) bool { return other.Node == fn.Node }) {
		t.Shared = append(slices.Clip(t.Shared), fn)
	}
}

// ModelName applies the naming rules of the tool's form to its declared name.
func (t *Tool) ModelName(r *usage.Reader, declared string) string {
	form := t.Usage.Form
	if Predates(r, form, t.Origin) {
		return declared
	}
	if t.Derived {
		declared = cmp.Or(form.Derive.Apply(declared), declared)
	}
	return form.Rewrite.Apply(declared)
}

// Predates reports whether a project admits a version of the SDK from before a form's naming rule.
func Predates(r *usage.Reader, form *knowledge.Form, at *ir.Node) bool {
	dependency, since, dated := strings.Cut(form.Since, " ")
	if !dated {
		return false
	}
	lowest, _ := r.Corpus.Project.Requires(at.File.Path, dependency)
	return semver.IsValid("v"+lowest) && semver.Compare("v"+lowest, "v"+since) < 0
}

// IsOnlyBase reports whether a class has subclasses and no code to run. Its name is then a
// placeholder, or is there only because every class of its kind takes its name from itself.
func (t *Tool) IsOnlyBase(r *usage.Reader, name *eval.Value) bool {
	if t.Object == nil || len(r.Eval.Subclasses(t.Object.Of)) == 0 {
		return false
	}
	handler := t.Handler.Value
	if handler != nil && handler.Kind == eval.Func && t.Origin.Contains(handler.Node) {
		return IsStub(handler.Node) && t.Origin.Contains(name.At)
	}
	return name.At == t.Origin
}

// IsStub reports whether a function only lends its signature: it is empty, or only throws.
func IsStub(fn *ir.Node) bool {
	body := fn.KidsOf(ir.BodyAt)
	return len(body) == 0 || len(body) == 1 && body[0].Kind == ir.Throw
}

// Signature returns the function or class whose declaration is the tool's schema, or nil.
func (t *Tool) Signature(r *usage.Reader) *ir.Node {
	isRecord := t.Usage.Form.Name == knowledge.Conventions().Record.Name
	hasSchema := t.Schema.Value != nil && !usage.IsOpaque(t.Schema.Value)
	if hasSchema || t.Handler.Value == nil || !t.Usage.Form.Schema.Mentions("$signature") && !isRecord && !t.BySignature {
		return nil
	}
	if fn := t.Handler.Value.First(eval.Func); fn != nil && (!isRecord || !fn.Node.File.Language.TypesErased) {
		return r.Eval.Unwrapped(fn).Node
	}
	if class := t.Handler.Value.First(eval.Class); class != nil {
		return class.Node
	}
	return nil
}

// IsFallback reports whether one of a tool's names is what a wrapper composes when the real parts are missing.
func IsFallback(name, names *eval.Value) bool {
	return usage.IsOpaque(names) && (!name.Node.Is(ir.String) || name.Node.Text != name.Text)
}

// IsPlaceholder reports whether one of a tool's names only stands in for one that is known at run time.
func IsPlaceholder(name, names *eval.Value) bool {
	return strings.Trim(name.Text, "_-") == "" || (usage.IsOpaque(names) || IsDefault(name.Node)) &&
		(strings.Contains(name.Text, " ") || knowledge.Conventions().Placeholders.HasAny(knowledge.Split(name.Text)))
}

// IsDefault reports whether an expression counts only where the one before it is missing.
func IsDefault(n *ir.Node) bool {
	return n != nil && n.Parent.Is(ir.Operator) && n.Parent.Kid(0) != n && (n.Parent.Text == "||" || n.Parent.Text == "??")
}

// Relays reports whether a tool's description is wholly that of another, which is not known.
func (t *Tool) Relays() bool {
	return t.Description.Value != nil && usage.TextOf(t.Description.Value) == "" && usage.IsOpaque(t.Description.Value)
}

// SaysTool reports whether a name calls its bearer a tool, not something to do with tools.
func SaysTool(name string) bool {
	words := knowledge.Split(name)
	at := slices.IndexFunc(words, func(word string) bool { return strings.TrimRight(word, "s0123456789") == "tool" })
	return at >= 0 && !slices.ContainsFunc(words[at+1:], func(word string) bool {
		return !knowledge.Conventions().ToolSuffixes[word]
	})
}
