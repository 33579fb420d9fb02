package grammars

import "strings"

func jsPlainForms(t *table) *plainForms {
	typ := t.typeNamed
	return &plainForms{
		search: jsSearch{
			typ("lexical_declaration"), typ("variable_declarator"), typ("return_statement"), typ("throw_statement"),
			typ("import_statement"), typ("import_clause"), typ("named_imports"), typ("import_specifier"),
		}.folds,
		optionalChains: true, literal: jsPlainString, lineComment: "//", blockComments: true,
		keywords: keywordsOf(t, "true false null undefined this", "as async await break case catch class const continue debugger "+
			"default delete do else enum export extends finally for from function if import in instanceof let new of return "+
			"satisfies super switch throw try typeof using var void while with yield"),
		prefixes: indexed(
			operatorsOf(typ("spread_element"), "..."), operatorsOf(typ("unary_expression"), "!, -"), operatorsOf(typ("await_expression"), "await")),
		infixes: indexed(operatorsOf(typ("binary_expression"), "===, !==, ==, !=, ??, ||, &&, +, -, *")),
		number:  typ("number"), string: typ("string"), template: typ("template_string"), interpolation: typ("template_substitution"),
		member: typ("member_expression"), subscript: typ("subscript_expression"), call: typ("call_expression"), arguments: typ("arguments"),
		list: typ("array"), dictionary: typ("object"), pair: typ("pair"), mapSpread: typ("spread_element"), shorthand: typ("shorthand_property_identifier"),
		construction: typ("new_expression"), parentheses: typ("parenthesized_expression"),
		statement: typ("expression_statement"), assignment: typ("assignment_expression"),
	}
}

// jsSearch holds the node types of JavaScript's own plain statements.
type jsSearch struct {
	declaration, declarator, returning, throwing *nodeType
	importing, clause, namedImports, specifier   *nodeType
}

// folds folds statements and the operands that start with a word. One that
// starts with a bracket could as well be a block, a pattern or a type.
func (js jsSearch) folds(f *folder) {
	// braces holds, for each open one, whether it opened a template's substitution.
	var braces []bool
	for last := ""; int(f.at) < len(f.text); {
		c, start := f.peek(0), f.at
		switch {
		case isLayout(c):
			f.at++
			continue
		case f.foldComment():
			continue
		case isWordByte(c) && startsStatement(last) && f.foldTerminated(js.statement):
			last = ";"
			continue
		case last == "if" && f.foldCondition():
			last = ")"
			continue
		case isWordByte(c) && jsMayStartOperand(last) && f.foldIf((*plainReader).operand, endsNoSignature):
			last = ")"
			continue
		case f.sees("=>"):
			f.at, last = f.at+2, "=>"
			continue
		case isWordByte(c):
			last = f.passWord()
			continue
		case c == '"' || c == '\'' || c == '/' && jsMayStartRegexp(last) && f.peek(1) != '>':
			f.at, _ = f.quotedEnd(start, f.text[start:start+1], false)
			last = `"`
			continue
		}
		f.at, last = f.at+1, f.text[start:start+1]
		inTemplate := c == '`'
		if c == '}' && len(braces) > 0 {
			inTemplate, braces = braces[len(braces)-1], braces[:len(braces)-1]
		}
		switch {
		case inTemplate && f.passTemplateText():
			f.at, braces = f.at+int32(len("${")), append(braces, true)
		case inTemplate:
			f.at, last = f.at+1, `"`
		case c == '{':
			braces = append(braces, false)
		}
	}
}

func jsMayStartOperand(last string) bool {
	switch last {
	case "", "return", "await", "throw", "else", "of":
		return true
	}
	return strings.IndexByte("=(,:;{}[)!&|?+-`", last[0]) >= 0
}

func jsMayStartRegexp(last string) bool {
	return last == "return" || last != "" && strings.IndexByte("=(,:;[!&|?", last[0]) >= 0
}

func (js jsSearch) statement(p *plainReader) *syntax {
	start := p.at
	switch {
	case p.acceptOnOneLine("return"):
		return p.holding(js.returning, start, p.single())
	case p.acceptOnOneLine("throw"):
		return p.holding(js.throwing, start, p.single())
	case p.accept("const"):
		if name := p.name(p.table.identifier); name != nil && p.accept("=") {
			return p.holding(js.declaration, start, p.holding(js.declarator, name.start, name, p.single()))
		}
		return nil
	case p.accept("import"):
		return js.namedImport(p, start)
	}
	return p.expressionStatement()
}

// acceptOnOneLine passes a keyword whose statement a line end would close.
func (p *plainReader) acceptOnOneLine(keyword string) bool {
	next := p.peek(int32(len(keyword)) + 1)
	return next > ' ' && next != '/' && p.peek(int32(len(keyword))) == ' ' && p.accept(keyword)
}

func (js jsSearch) namedImport(p *plainReader, start int32) *syntax {
	if p.accept("type"); p.peek(0) != '{' {
		return nil
	}
	clause := p.holding(js.clause, p.at, p.bracketed(js.namedImports, '}', js.importedName))
	if clause == nil || !p.accept("from") || p.peek(0) == '`' {
		return nil
	}
	return p.holding(js.importing, start, clause, jsPlainString(p))
}

func (js jsSearch) importedName(p *plainReader) *syntax {
	start := p.at
	p.accept("type")
	return p.holding(js.specifier, start, p.name(p.table.identifier))
}

// passTemplateText goes to the "${" or "`" that ends the text here, and reports whether it is the first.
func (p *plainReader) passTemplateText() bool {
	for ; int(p.at) < len(p.text) && p.peek(0) != '`'; p.at++ {
		if p.peek(0) == '\\' && p.peek(1) != 0 {
			p.at++
		} else if p.peek(0) == '$' && p.peek(1) == '{' {
			return true
		}
	}
	return false
}

func jsPlainString(p *plainReader) *syntax {
	start := p.at
	switch p.peek(0) {
	case '"', '\'':
		if end, closed := p.quotedEnd(start, p.text[start:start+1], false); closed {
			return p.token(p.string, int(end-start))
		}
	case '`':
		parts := make([]*syntax, 0, 8)
		for p.at++; p.passTemplateText(); {
			part := p.interpolated(int32(len("${")))
			if part == nil {
				return nil
			}
			parts = append(parts, part)
		}
		if p.peek(0) == '`' {
			p.at++
			return p.make(p.template, start, p.at, parts...)
		}
	}
	return nil
}
