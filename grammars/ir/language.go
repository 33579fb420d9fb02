package ir

import (
	"path"
	"strings"
)

// Language describes a source language to the code that is shared by all of them.
type Language struct {
	// Name is the language as reports spell it.
	Name string
	// Family groups the languages that share SDKs and can import each other:
	// "js", "python", "jvm", "go", "dotnet" or "rust".
	Family     string
	Extensions []string
	// AssignmentDeclares: a plain assignment makes a variable of the whole function.
	AssignmentDeclares bool
	// ImplicitThis: a bare name can mean a member of the enclosing class.
	ImplicitThis bool
	// MethodsApart: a called name is a method, never a local variable.
	MethodsApart bool
	// OnlyClasses: a file's top level holds nothing else, so it cannot pass on what it imports.
	OnlyClasses bool
	// FileModules: a module is one file, not a package or namespace of many.
	FileModules bool
	// Exports: only what a module exports can be imported from it.
	Exports bool
	// DottedNames: a qualified name works without an import.
	DottedNames bool
	// Structural: a type satisfies an interface without naming it, and its methods stand beside it.
	Structural bool
	// Introspective: a function or class carries its name, signature and docstring at run
	// time, so a plain one can be a tool, and its decorators are ordinary calls.
	Introspective bool
	// TypesErased: no written type exists at run time, so none is a schema.
	TypesErased bool
	// TypesUnchecked: the type of a variable or of a plain function changes nothing that runs.
	TypesUnchecked bool
	// DecoratorsRun: a decorator is code that wraps its function, not only a label.
	DecoratorsRun bool
	// MetaAnnotations: an annotation on an annotation passes to all that the latter marks.
	MetaAnnotations bool
	// Suppliers: a function that stands in the place of tools is one that returns them.
	Suppliers bool
	// ImplicitReceivers: a lambda can have a receiver, whose members need no dot. The last
	// lambda of a call goes to the last parameter.
	ImplicitReceivers bool
	// ExtensionMethods: a function declared elsewhere can be called as a method of any type.
	ExtensionMethods bool
	// FunctionalOptions: a call's settings are the results of other calls, named With….
	FunctionalOptions bool
	// StructInputs: a handler takes one struct whose fields are the tool's parameters.
	StructInputs bool
	// AsyncSuffix: the name of an asynchronous method ends in "Async", which SDKs cut off.
	AsyncSuffix bool
	// CapitalFunctions: the names of functions may start with a capital, as those of types do.
	CapitalFunctions bool
	// MultipleResults: a function returns a value beside an error, and may name its results.
	// A collection that is only declared starts empty.
	MultipleResults bool
	// MapsYieldKeys: iterating over a map gives its keys, not pairs.
	MapsYieldKeys bool
	// Prototypes: functions are objects with call, apply and bind, and a class has its own name.
	Prototypes bool
	// Accessors: a record's fields are read by calls, a method can be referred to through its
	// class, and a function of two parameters takes a map's entry.
	Accessors bool
	// Initialisers: a construction can set fields as well as call a constructor.
	Initialisers bool
	// StructUpdate: a spread in a struct literal supplies its other fields.
	StructUpdate bool
}

// The languages that are read.
var (
	TypeScript = script("typescript", ".ts", ".tsx", ".mts", ".cts")
	JavaScript = script("javascript", ".js", ".jsx", ".mjs", ".cjs")
	Python     = &Language{
		Name: "python", Family: "python", Extensions: []string{".py", ".pyw"},
		AssignmentDeclares: true, FileModules: true, Introspective: true, TypesUnchecked: true,
		DecoratorsRun: true, MapsYieldKeys: true,
	}
	Java = &Language{
		Name: "java", Family: "jvm", Extensions: []string{".java"},
		ImplicitThis: true, MethodsApart: true, DottedNames: true, MetaAnnotations: true, Suppliers: true,
		Accessors: true, OnlyClasses: true,
	}
	Kotlin = &Language{
		Name: "kotlin", Family: "jvm", Extensions: []string{".kt", ".kts"},
		ImplicitThis: true, DottedNames: true, MetaAnnotations: true, Suppliers: true, Accessors: true,
		ImplicitReceivers: true, ExtensionMethods: true,
	}
	Go = &Language{
		Name: "go", Family: "go", Extensions: []string{".go"},
		Structural: true, FunctionalOptions: true, StructInputs: true,
		CapitalFunctions: true, MultipleResults: true,
	}
	CSharp = &Language{
		Name: "csharp", Family: "dotnet", Extensions: []string{".cs"},
		ImplicitThis: true, DottedNames: true, ExtensionMethods: true, AsyncSuffix: true, CapitalFunctions: true,
		Initialisers: true,
	}
	Rust = &Language{
		Name: "rust", Family: "rust", Extensions: []string{".rs"},
		FileModules: true, DottedNames: true, StructInputs: true, StructUpdate: true,
	}
)

func script(name string, extensions ...string) *Language {
	return &Language{
		Name: name, Family: "js", Extensions: extensions,
		FileModules: true, Exports: true, TypesErased: true, TypesUnchecked: true, DecoratorsRun: true,
		Suppliers: true, Prototypes: true,
	}
}

// Languages lists every language that is read.
var Languages = []*Language{TypeScript, JavaScript, Python, Java, Kotlin, Go, CSharp, Rust}

// LanguageOf returns the language of a file, by its extension in any letter
// case, or nil if it is not one that is read.
func LanguageOf(file string) *Language {
	return byExtension[strings.ToLower(path.Ext(file))]
}

var byExtension = func() map[string]*Language {
	languages := map[string]*Language{}
	for _, language := range Languages {
		for _, extension := range language.Extensions {
			languages[extension] = language
		}
	}
	return languages
}()
