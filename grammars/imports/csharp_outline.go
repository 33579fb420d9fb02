package imports

import (
	"slices"
	"strings"
)

// outline is what a scan of a C# file's tokens shows.
type outline struct {
	// namespaces are those that hold a type, and at least one.
	namespaces []string
	// names are types at any depth, and extension methods.
	names        []string
	globalUsings []string
	// usingInside: a using directive stands in a namespace, and may be relative to it.
	usingInside bool
}

var csharpTypeKeywords = []string{"class", "struct", "interface", "enum", "record"}

func outlineOf(text string) *outline {
	type scope struct {
		name  string
		depth int
	}
	o, scopes := &outline{}, []scope{{depth: -1}}
	code := slices.Collect(csharpDialect.tokens(text))
	declare := func(name string) {
		o.names = append(o.names, strings.Clone(name))
		if namespace := scopes[len(scopes)-1].name; len(o.namespaces) == 0 || o.namespaces[len(o.namespaces)-1] != namespace {
			o.namespaces = append(o.namespaces, namespace)
		}
	}
	inDelegate, extensionDepth := false, -1
	for i, current := range code {
		rest, inner := code[i+1:], scopes[len(scopes)-1]
		switch {
		case len(rest) == 0:
		case current.text == "namespace" && rest[0].isWord():
			name, end := dottedName(rest)
			if end == ";" {
				current.depth = -1
			}
			scopes = append(scopes, scope{nested(inner.name, name), current.depth})
		case current.text == "}":
			if current.depth == inner.depth && len(scopes) > 1 {
				scopes = scopes[:len(scopes)-1]
			}
			if current.depth == extensionDepth {
				extensionDepth = -1
			}
		case current.text == "using":
			if name, end := dottedName(rest); end == ";" && i > 0 && code[i-1].text == "global" {
				o.globalUsings = append(o.globalUsings, name)
			} else if end == ";" && len(scopes) > 1 {
				o.usingInside = true
			}
		case slices.Contains(csharpTypeKeywords, current.text) && rest[0].isWord():
			declare(rest[0].text)
		case current.text == "delegate":
			inDelegate = rest[0].text != "{"
		case current.text == "extension" && (rest[0].text == "(" || rest[0].text == "<"):
			extensionDepth = current.depth
		case current.text == "(" && (inDelegate || extensionDepth >= 0 || isReceiver(rest)):
			// A tuple as the result type comes before the name.
			if name := nameBefore(code[:i]); name != "" && name != "delegate" {
				declare(name)
				inDelegate = false
			}
		}
	}
	if len(o.namespaces) == 0 {
		o.namespaces = []string{scopes[len(scopes)-1].name}
	}
	first := o.namespaces[0]
	slices.Sort(o.namespaces)
	o.namespaces = append([]string{first}, slices.DeleteFunc(slices.Compact(o.namespaces), func(name string) bool { return name == first })...)
	return o
}

// headerTokens bounds a look around a parameter list, to keep the scan linear.
const headerTokens = 256

// nameBefore returns the last word of code, passing over type parameters.
func nameBefore(code []token) string {
	angles := 0
	for _, current := range slices.Backward(code[max(len(code)-headerTokens, 0):]) {
		switch {
		case current.text == ">":
			angles++
		case current.text == "<" && angles > 0:
			angles--
		case angles == 0 && current.isWord():
			return current.text
		case angles == 0:
			return ""
		}
	}
	return ""
}

// isReceiver reports whether a parameter list starts with a "this" parameter.
func isReceiver(parameters []token) bool {
	for i, current := range parameters[:min(len(parameters)-1, headerTokens)] {
		attribute := current.depth > parameters[0].depth || current.text == "[" || current.text == "]"
		if !attribute && current.text != "ref" && current.text != "in" {
			next := parameters[i+1]
			return current.text == "this" && (next.isWord() || next.text == "(")
		}
	}
	return false
}

// dottedName reads "a.b.c", and returns the token that follows it too.
func dottedName(code []token) (name, end string) {
	if len(code) > 3 && code[0].text == "global" && code[1].text == ":" {
		code = code[3:]
	}
	var dotted strings.Builder
	for i, current := range code {
		if i%2 == 0 && !current.isWord() || i%2 == 1 && current.text != "." {
			return dotted.String(), current.text
		}
		dotted.WriteString(current.text)
	}
	return dotted.String(), ""
}
