package grammars

import "strings"

func javaPlainForms(t *table) *plainForms {
	typ := t.typeNamed
	forms := &plainForms{
		search:  javaSearch{typ("return_statement"), typ("throw_statement"), typ("import_declaration")}.folds,
		literal: javaPlainString, lineComment: "//", blockComments: true, keywordsReserved: true,
		keywords: keywordsOf(t, "true false this", "abstract assert boolean break byte case catch char class continue default do double "+
			"else enum extends final finally float for if implements import instanceof int interface long native new package private "+
			"protected public return short static super switch synchronized throw throws transient try void volatile while yield"),
		prefixes: indexed(operatorsOf(typ("unary_expression"), "!, -")),
		infixes:  indexed(operatorsOf(typ("binary_expression"), "==, !=, ||, &&, +, -, *")),
		number:   typ("decimal_integer_literal"), string: typ("string_literal"),
		member: typ("field_access"), subscript: typ("array_access"), call: typ("method_invocation"), arguments: typ("argument_list"),
		construction: typ("object_creation_expression"), statement: typ("expression_statement"), assignment: typ("assignment_expression"),
	}
	forms.keywords["null"] = typ("null_literal")
	return forms
}

// javaSearch holds the node types of Java's own plain statements.
type javaSearch struct{ returning, throwing, importing *nodeType }

// folds folds statements and the operands that start with a word.
func (java javaSearch) folds(f *folder) {
	for last := ""; int(f.at) < len(f.text); {
		c, start := f.peek(0), f.at
		switch {
		case isLayout(c):
			f.at++
		case f.foldComment():
		case c == '"' || c == '\'':
			f.at, _ = f.stringEnd(start)
			last = `"`
		case last == "if" && f.foldCondition():
			last = "_"
		case !isWordByte(c):
			f.at, last = f.at+1, f.text[start:start+1]
		case c >= 'A' && c <= 'Z' && f.peek(int32(len(f.word()))) == '(' || f.sees("this("):
			// A constructor or its call, an enum constant or a record pattern.
			last = f.passWord()
		case startsStatement(last) && f.foldTerminated(java.statement):
			last = ";"
		case (last == "return" || strings.ContainsAny(last, "=(,;{})!&|?+")) && f.foldIf((*plainReader).operand, endsNoSignature):
			last = "_"
		default:
			last = f.passWord()
		}
	}
}

func (java javaSearch) statement(p *plainReader) *syntax {
	start := p.at
	switch {
	case p.accept("return"):
		return p.holding(java.returning, start, p.single())
	case p.accept("throw"):
		return p.holding(java.throwing, start, p.single())
	case p.accept("import"):
		// An import is lowered from its text.
		p.accept("static")
		if name := p.operand(); name != nil && name.typ == p.member {
			return p.make(java.importing, start, name.end)
		}
		return nil
	}
	return p.expressionStatement()
}

func javaPlainString(p *plainReader) *syntax {
	if p.peek(0) != '"' {
		return nil
	}
	if end, closed := p.stringEnd(p.at); closed {
		return p.token(p.string, int(end-p.at))
	}
	return nil
}
