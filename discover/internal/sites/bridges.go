package sites

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// fromBridge lists the tools that an SDK makes of an API, as far as the source shows them.
// The bridge stays unresolved, since more may be added and some filtered out at run time.
func (d *draft) fromBridge(u *usage.Usage) {
	to := handover{usage: u, scopes: func() []*tools.Scope { return []*tools.Scope{d.finder.created(u)} }}
	to.rename = d.renamed(u, usage.Part{}, to)
	switch source := d.reader.Pick(u, u.Form.Tools, usage.Anything).Value; {
	case u.Form.Bridges == knowledge.Events:
		d.fromEvents(to)
	case source == nil || u.Form.Bridges == "":
	case u.Form.Bridges == knowledge.OpenAPI:
		d.want(source)
		d.fromOperations(d.reader.LoadedFile(source), to)
	default:
		d.want(source)
		d.fromRoutes(source, "", false, to)
	}
}

// placeBridged hands over one tool of a bridge, under the name that the bridge makes of an operation's.
func (d *draft) placeBridged(form knowledge.Form, u *usage.Usage, name string, route *inventory.Route, to handover) {
	u.Form, form.Framework = &form, to.usage.Form.Framework
	t := d.read(u)
	if t.Route, t.Confidence = route, inventory.Medium; name != "" {
		t.Name = usage.Part{Value: &eval.Value{Kind: eval.String, Text: name}}
		to.rename.Rule = to.usage.Form.Rewrite
	}
	d.place(t, to)
}

func (d *draft) fromOperations(file *usage.DataFile, to handover) {
	if file == nil {
		return
	}
	for _, o := range file.Operations() {
		record := usage.View(d.eval.Eval(d.reader.Literal(file, o.Record, to.usage.Node), nil))
		d.placeBridged(knowledge.Conventions().Operation, record, o.Record.Get("name").Value(), o.Route, to)
	}
}

// fromRoutes follows an application or a router to its routes and to the routers that it includes.
func (d *draft) fromRoutes(router *eval.Value, prefix string, namesItself bool, to handover) {
	r, made := d.reader, router.First(eval.External)
	if to.depth++; made == nil || made.Step != eval.StepCall || to.depth > maxNesting {
		return
	}
	prefix += usage.TextOf(r.Pick(usage.View(made), "prefix", usage.IsText).Value)
	namesItself = namesItself || d.namesRoutes(usage.View(made))
	var calls []*ir.Node
	d.eval.Follow(made.Node, func(n *ir.Node) {
		if method := n.Parent; method.Is(ir.Member) && method.Parent.Is(ir.Call) && method.Parent.Kid(0) == method {
			calls = append(calls, method.Parent)
		}
	})
	for _, call := range calls {
		frame, method := d.eval.FrameAt(call, nil), call.Kid(0).Text
		// Following goes by names, so another module's router may have been met.
		receiver := d.eval.Eval(call.Kid(0).Kid(0), frame).First(eval.External)
		u := &usage.Usage{Form: &knowledge.Form{}, Node: call, Frame: frame, Args: d.eval.Arguments(call, frame)}
		if receiver == nil || receiver.Step == eval.StepCall && receiver.Node != made.Node || d.isHidden(u) {
			continue
		}
		if inner := r.Pick(u, "router 0", usage.Anything).Value; method == "include_router" && inner != nil {
			own := usage.TextOf(r.Pick(u, "prefix", usage.IsText).Value)
			d.fromRoutes(inner, prefix+own, namesItself || d.namesRoutes(u), to)
		} else if verb := d.verbOf(u); verb != "" {
			d.fromRoute(u, verb, prefix, namesItself, to)
		}
	}
}

// verbOf returns the one HTTP method for which a call adds a route, or "".
func (d *draft) verbOf(u *usage.Usage) string {
	words, verb := knowledge.Conventions(), u.Node.Kid(0).Text
	if words.RouteAdders[verb] {
		verb = "get"
		if given := d.reader.Pick(u, "methods", usage.Anything).Value; given != nil {
			methods := d.eval.Elements(given)
			if len(methods) != 1 {
				return ""
			}
			verb = strings.ToLower(usage.TextOf(d.eval.Force(methods[0])))
		}
	}
	if !words.RouteMethods[verb] {
		return ""
	}
	return verb
}

// namesRoutes reports whether a call gives FastAPI a function that names the routes below it.
func (d *draft) namesRoutes(u *usage.Usage) bool {
	return d.reader.Pick(u, "generate_unique_id_function", usage.Anything).Value != nil
}

var (
	nonWord = regexp.MustCompile(`\W`)
	// converter is the end of a path's parameter that has a type, as "{file:path}" does.
	converter = regexp.MustCompile(`:\w+}`)
)

func (d *draft) fromRoute(u *usage.Usage, method, prefix string, namesItself bool, to handover) {
	if u.Target = cmp.Or(u.Args.Named("endpoint"), u.Args.At(1)); u.Node.Parent.Is(ir.Decorator) {
		u.Target = d.eval.Arguments(u.Node.Parent, u.Frame).At(0)
	}
	path := d.reader.Pick(u, "path 0", usage.IsText).Value
	if path == nil || u.Target == nil {
		return
	}
	endpoint := d.eval.Force(u.Target).First(eval.Func)
	if endpoint == nil {
		return
	}
	route := &inventory.Route{Method: strings.ToUpper(method), Path: prefix + usage.TextOf(path)}
	name := cmp.Or(usage.TextOf(d.reader.Pick(u, "name", usage.IsText).Value), endpoint.Node.Text)
	name = nonWord.ReplaceAllString(name+converter.ReplaceAllString(route.Path, "}"), "_") + "_" + method
	if given := d.reader.Pick(u, knowledge.Conventions().Route.Name, usage.Anything).Value; given != nil {
		if name = given.Text; given.Kind != eval.String {
			return
		}
	} else if namesItself || d.namesRoutes(u) {
		return
	}
	d.placeBridged(knowledge.Conventions().Route, u, name, route, to)
}

// fromEvents reads the functions that the file of a Gradio application gives to its interfaces and listeners.
func (d *draft) fromEvents(to handover) {
	r, words := d.reader, knowledge.Conventions()
	to.usage.Node.File.Root.Walk(func(n *ir.Node) bool {
		if n.Kind != ir.Call || !words.EventMethods[n.Kid(0).Text] {
			return true
		}
		frame := d.eval.FrameAt(n, nil)
		callee := d.eval.Callee(n, frame).First(eval.External)
		u := &usage.Usage{Form: &words.Event, Node: n, Frame: frame, Args: d.eval.Arguments(n, frame)}
		if callee != nil && r.ComesFrom(callee.Chain(), to.usage.Form.Framework) && !d.isHidden(u) {
			if fn := r.Handler(u); fn.Is(eval.Func) && fn.Value.First(eval.Func).Node.Text != "" {
				d.placeBridged(words.Event, u, "", nil, to)
			}
		}
		return true
	})
}

func (d *draft) isHidden(u *usage.Usage) bool {
	return slices.ContainsFunc(d.reader.PickAll(u, knowledge.Conventions().Exposure), func(p usage.Part) bool {
		return p.Value.Kind == eval.Bool && p.Value.Text == "false" || usage.TextOf(p.Value) == "private"
	})
}
