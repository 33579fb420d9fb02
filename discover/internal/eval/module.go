package eval

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/imports"
	"github.com/ambit/ambit/grammars/ir"
)

// Slot is what a top-level name stands for: a variable, an exported
// expression, or a value that has no declaration (a submodule).
type Slot struct {
	Var   *ir.Variable
	Node  *ir.Node
	value *Value
}

type symbol struct {
	module imports.Module
	name   string
}

// fileIndex is what is looked up by name in one file.
type fileIndex struct {
	exports map[string]*ir.Node
	// wildcards are the modules imported or re-exported whole.
	wildcards []*ir.Node
	// extensions are the top-level functions with a receiver, and the blocks that add to a type.
	extensions map[string][]*ir.Node
	mentions   map[string][]*ir.Node
	// globals are the names that it uses without importing them.
	globals map[string]*Slot
}

func (e *Evaluator) fileIndex(file *ir.File) *fileIndex {
	if index := e.files[file]; index != nil {
		return index
	}
	index := &fileIndex{exports: map[string]*ir.Node{}, extensions: map[string][]*ir.Node{}, globals: map[string]*Slot{}}
	e.files[file] = index
	file.Root.Walk(func(n *ir.Node) bool {
		switch {
		case n.Kind == ir.Export:
			index.exports[n.Text] = n.Kid(0)
		case n.Kind == ir.Spread:
			index.wildcards = append(index.wildcards, n.Kid(0))
		case n.Kind == ir.Class && n.Has(ir.Extension), n.Kind == ir.Function && n.Kid(ir.ParamsAt).Kid(0).Has(ir.Receiver):
			index.extensions[n.Text] = append(index.extensions[n.Text], n)
		}
		return n.Kind == ir.Module || n.Kind == ir.Block || n.Kind == ir.If || n.Kind == ir.Other ||
			n.Kind == ir.While || n.Kind == ir.Try || n.Kind == ir.Catch || n.Kind == ir.With || n.Kind == ir.List &&
			n.Parent.Is(ir.Try)
	})
	return index
}

// Wildcards returns the modules that a file imports whole, as written.
func (e *Evaluator) Wildcards(file *ir.File) []string {
	modules := slices.Clone(e.corpus.Project.GlobalImports(file.Path))
	for _, n := range e.fileIndex(file).wildcards {
		name := ""
		for ; n.Is(ir.Member); n = n.Kid(0) {
			name = "." + n.Text + name
		}
		modules = append(modules, n.Text+name)
	}
	return modules
}

// importModule returns the module that spec means in the file of n.
func (e *Evaluator) importModule(n *ir.Node, spec string) *Value {
	if !e.library.Owns(n.File.Language.Family, spec, "") {
		if module, ok := e.corpus.Project.Resolve(n.File.Path, spec); ok {
			return &Value{Kind: Module, Text: spec, Node: n, module: &module}
		}
		// A static import names a class, where any other names a package.
		if dot := strings.LastIndexByte(spec, '.'); dot > 0 && n.File.Language.ImplicitThis {
			if outer := e.importModule(n, spec[:dot]); outer.Kind != External {
				if inner := e.Member(outer, spec[dot+1:], n, nil); inner.Kind == Class || inner.Kind == Instance {
					return inner
				}
			}
		}
	}
	return foreignModule(n, spec)
}

func foreignModule(n *ir.Node, spec string) *Value {
	spec = ir.BareSpecifier(strings.TrimPrefix(spec, "node:"))
	return &Value{Kind: External, Step: StepImport, Text: spec, Node: n}
}

func (e *Evaluator) moduleMember(m *Value, name string, n *ir.Node, f *Frame) *Value {
	if !e.library.Owns(m.module.Family, m.Text, name) {
		if slot := e.export(*m.module, name); slot != nil {
			return e.slotValue(slot)
		}
		if whole := e.export(*m.module, "="); whole != nil && name == "default" {
			return e.slotValue(whole)
		} else if whole != nil {
			return e.Member(e.slotValue(whole), name, n, f)
		}
		if name == "default" {
			return m
		}
		if n.File.Language.Exports && e.foreignReexport(*m.module, 0) == nil {
			return unknown(n, f)
		}
		if from := e.foreignReexport(*m.module, 0); from != nil {
			return e.Member(from, name, n, f)
		}
	}
	// The tree may hold only a part of a package.
	return e.Member(foreignModule(m.Node, m.Text), name, n, f)
}

// foreignReexport returns a library that a module re-exports whole, or nil.
func (e *Evaluator) foreignReexport(m imports.Module, depth int) *Value {
	file := e.corpus.File(m.File)
	if file == nil || depth > 4 {
		return nil
	}
	for _, wildcard := range e.fileIndex(file).wildcards {
		switch from := e.Eval(wildcard, nil); from.Kind {
		case External:
			return from
		case Module:
			if found := e.foreignReexport(*from.module, depth+1); found != nil {
				return found
			}
		}
	}
	return nil
}

func (e *Evaluator) slotValue(slot *Slot) *Value {
	switch {
	case slot.Var != nil:
		return e.variable(slot.Var, nil, nil)
	case slot.Node != nil:
		return e.Eval(slot.Node, nil)
	}
	return slot.value
}

// lookUp finds a slot once. A search that meets itself finds nothing there.
func lookUp[K comparable](e *Evaluator, slots map[K]*Slot, key K, find func() *Slot) *Slot {
	slot, ok := slots[key]
	if !ok {
		slots[key] = nil
		slot = find()
		if slots[key] = slot; e.Exhausted() {
			delete(slots, key)
		}
	}
	return slot
}

// export finds what a module offers under a name, or nil.
func (e *Evaluator) export(m imports.Module, name string) *Slot {
	return lookUp(e, e.symbols, symbol{m, name}, func() *Slot {
		paths := []string{m.File}
		if m.File == "" {
			paths = e.corpus.Project.Declaring(m, name)
		}
		child, hasChild := e.corpus.Project.Child(m, name)
		for _, path := range paths {
			if hasChild && !e.corpus.Mentions(path, name) {
				continue
			}
			slot := e.fileExport(e.corpus.File(path), name, m.File != "")
			if slot != nil && (!hasChild || !importsOwnChild(slot)) {
				return slot
			}
		}
		if hasChild {
			return &Slot{value: &Value{Kind: Module, Text: cmp.Or(child.Name, name), Node: e.anchor(child), module: &child}}
		}
		return nil
	})
}

// anchor is a node that stands for a module that no import names.
func (e *Evaluator) anchor(m imports.Module) *ir.Node {
	for _, language := range ir.Languages {
		if language.Family == m.Family {
			return &ir.Node{Kind: ir.Import, File: &ir.File{Path: m.File, Language: language}}
		}
	}
	return nil
}

// importsOwnChild reports whether a slot is "from . import x" or "mod x",
// which would otherwise be defined by itself.
func importsOwnChild(slot *Slot) bool {
	if slot.Var == nil || slot.Var.Defs[0].Kind != ir.Name {
		return false
	}
	binding := ir.Binding(slot.Var.Defs[0])
	value := binding.Kid(ir.ValueAt)
	return binding.Has(ir.Imported) && value.Is(ir.Member) && value.Text == slot.Var.Name &&
		!strings.HasSuffix(value.Kid(0).Text, value.Text)
}

func (e *Evaluator) fileExport(file *ir.File, name string, reexports bool) *Slot {
	if file == nil {
		return nil
	}
	index := e.fileIndex(file)
	if n := index.exports[name]; n != nil {
		return &Slot{Node: n}
	}
	if v := file.Globals[name]; v != nil && len(v.Defs) > 0 && offered(v, file, reexports) {
		return &Slot{Var: v}
	}
	if !reexports || name == "default" || name == "=" {
		return nil
	}
	return e.throughWildcards(file, name)
}

func offered(v *ir.Variable, file *ir.File, reexports bool) bool {
	return slices.ContainsFunc(v.Defs, func(def *ir.Node) bool {
		if def.Kind == ir.Name {
			def = ir.Binding(def)
		}
		return def.Has(ir.Exported) || !file.Language.Exports && (reexports || !def.Has(ir.Imported))
	})
}

func (e *Evaluator) throughWildcards(file *ir.File, name string) *Slot {
	for _, wildcard := range e.fileIndex(file).wildcards {
		switch from := e.Eval(wildcard, nil); {
		case from.Kind == Module && e.mayOffer(*from.module, name) && !e.library.Owns(from.module.Family, from.Text, name):
			if slot := e.export(*from.module, name); slot != nil {
				return slot
			}
		case from.Kind == Class && e.Declares(from, name):
			return &Slot{value: e.Member(from, name, wildcard, nil)}
		}
	}
	return nil
}

// mayOffer spares parsing every file behind a barrel of "export *" lines.
func (e *Evaluator) mayOffer(m imports.Module, name string) bool {
	return m.File == "" || e.corpus.Mentions(m.File, name) || e.corpus.HasWildcard(m.File)
}

// global finds a first-party name that a file uses without importing it by name.
func (e *Evaluator) global(n *ir.Node) *Slot {
	project, path := e.corpus.Project, n.File.Path
	return lookUp(e, e.fileIndex(n.File).globals, n.Text, func() *Slot {
		for _, m := range project.Ambient(path) {
			if slot := e.export(m, n.Text); slot != nil {
				return slot
			}
		}
		if slot := e.throughWildcards(n.File, n.Text); slot != nil || !n.File.Language.DottedNames {
			return slot
		}
		for _, spec := range project.GlobalImports(path) {
			if m, ok := project.Resolve(path, spec); ok {
				if slot := e.export(m, n.Text); slot != nil {
					return slot
				}
			}
		}
		m, language := e.importModule(n, n.Text), n.File.Language
		if m.Kind == Module && (language.FileModules || language.Accessors && n.Parent.Is(ir.Member)) {
			return &Slot{value: m}
		}
		return nil
	})
}

// offers gathers what a one-file module offers, by name.
func (e *Evaluator) offers(m imports.Module, slots map[string]*Slot, seen map[imports.Module]bool) {
	file := e.corpus.File(m.File)
	if file == nil || seen[m] {
		return
	}
	seen[m] = true
	index := e.fileIndex(file)
	for _, name := range slices.Concat(slices.Collect(maps.Keys(index.exports)), slices.Collect(maps.Keys(file.Globals))) {
		if index.exports[name] != nil || offered(file.Globals[name], file, true) {
			if slots[name] == nil && (name != "default" || len(seen) == 1) {
				slots[name] = e.export(m, name)
			}
		}
	}
	for _, wildcard := range index.wildcards {
		if from := e.Eval(wildcard, nil); from.Kind == Module {
			e.corpus.Prefetch(from.module.File)
		}
	}
	for _, wildcard := range index.wildcards {
		if from := e.Eval(wildcard, nil); from.Kind == Module {
			e.offers(*from.module, slots, seen)
		}
	}
}

func (e *Evaluator) moduleEntries(m *Value) []*Item {
	if whole := e.export(*m.module, "="); whole != nil {
		return e.Entries(e.slotValue(whole))
	}
	slots := map[string]*Slot{}
	e.offers(*m.module, slots, map[imports.Module]bool{})
	e.credit(m.Node, len(slots))
	var items []*Item
	for _, name := range slices.Sorted(maps.Keys(slots)) {
		if slot := slots[name]; slot != nil && !declaresType(slot) {
			items = append(items, Field(name, e.slotValue(slot)))
		}
	}
	return items
}

// declaresType reports whether a slot exists only for the type checker.
func declaresType(slot *Slot) bool {
	if slot.Var == nil {
		return false
	}
	def := slot.Var.Defs[0]
	return len(slot.Var.Defs) == 1 && (isTypeOnly(def) || def.Kind == ir.Name && isTypeOnly(def.Parent))
}

// OwnModule returns the module that a node stands in.
func (e *Evaluator) OwnModule(n *ir.Node) *Value {
	return &Value{Kind: Module, Node: n.File.Root, module: new(e.corpus.Project.Own(n.File.Path))}
}
