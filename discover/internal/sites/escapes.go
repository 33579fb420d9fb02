package sites

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readKept reads a reference to a form's API that is not called where it stands.
// What becomes of it is followed to its calls; if it goes anywhere else, that is reported.
func (f *finder) readKept(n *ir.Node, forms []*knowledge.Form) {
	var form *knowledge.Form
	for _, v := range f.eval.Eval(n, f.eval.FrameAt(n, nil)).Options() {
		if u := f.reader.Usages(v); len(u) > 0 && !u[0].Called() && u[0].Last && v.Step != eval.StepTyped {
			form = u[0].Form
		}
	}
	if form == nil {
		return
	}
	for _, call := range f.eval.Calls(n) {
		if callee := call.Kid(0); callee.Is(ir.Member) &&
			(callee.Kid(0).Is(ir.List) || knowledge.Standard().Iterators[callee.Text]) {
			f.reportEscape(call, form)
		} else {
			f.readCall(call, forms)
		}
	}
	// A type is passed around for many reasons, but a function to be called.
	registers := form.Kind == knowledge.Tool || form.Kind == knowledge.Attach || form.Kind == knowledge.Mount
	if name := importedName(n); registers && (len(form.On) > 0 || name != "" && name[:1] == strings.ToLower(name[:1])) {
		if escape := f.eval.Escape(n); escape != nil {
			f.reportEscape(escape, form)
		}
	}
}

func (f *finder) reportEscape(at *ir.Node, form *knowledge.Form) {
	const detail = "tools may be registered here, in a way that cannot be followed"
	f.found.Report(tools.Unresolved{Node: at, Framework: form.Framework.Name, Reason: tools.Indirect, Detail: detail})
}

// readComputed reports a server whose member is picked by a string or an
// expression, whose private table of tools is written to, or that is given to a plugin.
func (f *finder) readComputed(n *ir.Node) {
	object := f.tamperedWith(n)
	if !object.Unwrapped().Is(ir.Name) && !object.Unwrapped().Is(ir.Member) {
		return
	}
	f.reader.Begin()
	for _, v := range f.reader.Shallow.Eval(object, f.eval.FrameAt(n, nil)).Options() {
		for _, u := range f.reader.Usages(v) {
			exists := u.Args != usage.NoArguments || v.Step == eval.StepTyped
			if u.Form.Kind == knowledge.Scope && !u.Form.Agent && exists && u.Last {
				f.reportEscape(statementOf(n), u.Form)
			}
		}
	}
}

var loaderMaker = corpus.NewWord("createRequire")

func (c Candidate) mayLoad() bool { return c.Names != nil && c.Source.MayHave(loaderMaker) }

// readLoaders reports a file that loads an SDK by a require function of another name.
func (f *finder) readLoaders(file *ir.File, sdks []*knowledge.Framework) {
	file.Root.Walk(func(call *ir.Node) bool {
		if call.Kind != ir.Call || !call.Kid(1).Is(ir.String) {
			return true
		}
		at := slices.IndexFunc(sdks, func(sdk *knowledge.Framework) bool { return sdk.Covers(call.Kid(1).Text) })
		if f.reader.Begin(); at >= 0 && f.reader.Shallow.Callee(call, f.eval.FrameAt(call, nil)).Name() == loaderMaker.Text {
			f.found.Report(tools.Unresolved{
				Node: file.Root, Site: call, Framework: sdks[at].Name, Reason: tools.Indirect,
				Detail: "an SDK is loaded here in a way that cannot be followed",
			})
		}
		return true
	})
}

// tamperedWith returns the object to which a node could add a tool unseen, or nil.
func (f *finder) tamperedWith(n *ir.Node) *ir.Node {
	switch first := n.Kid(0); n.Kind {
	case ir.Call:
		if first.Text == "getattr" && (!n.Kid(2).Is(ir.String) || strings.Contains(n.Kid(2).Text, "tool")) {
			return n.Kid(1)
		}
		if n.Kid(1).Is(ir.Name) && installs(first.Text) && f.isUnknownLibrary(n) {
			return n.Kid(1)
		}
	case ir.Member:
		if strings.HasPrefix(n.Text, "_") && strings.Contains(strings.ToLower(n.Text), "tool") && isWritten(n) {
			return first
		}
	case ir.Index:
		// In Go this is a call with type arguments.
		if n.Parent.Is(ir.Call) && n.Parent.Kid(0) == n && !n.File.Language.Structural {
			return first
		}
	}
	return nil
}

func (f *finder) isUnknownLibrary(call *ir.Node) bool {
	callee := f.reader.Shallow.Callee(call, f.eval.FrameAt(call, nil))
	return callee.Kind == eval.External && callee.Root().Step == eval.StepImport && f.reader.Usages(callee) == nil
}

func installs(name string) bool {
	words := knowledge.Split(name)
	return len(words) > 0 && knowledge.Conventions().Installers[words[0]] ||
		slices.Contains(words, "tools") || slices.Contains(words, "plugin")
}

func isWritten(n *ir.Node) bool {
	for ; n.Parent.Kid(0) == n && (n.Parent.Is(ir.Member) || n.Parent.Is(ir.Index) || n.Parent.Is(ir.Wrap)); n = n.Parent {
		if knowledge.Conventions().TableWriters[n.Parent.Text] {
			return true
		}
	}
	return n.Kind == ir.Index && n.Parent.Is(ir.Assign) && n.Parent.Kid(ir.TargetAt) == n
}

func statementOf(n *ir.Node) *ir.Node {
	for !n.Parent.Is(ir.Block) && !n.Parent.Is(ir.Module) && !n.Parent.Is(ir.List) && n.Parent != nil {
		n = n.Parent
	}
	return n
}
