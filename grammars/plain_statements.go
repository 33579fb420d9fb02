package grammars

// run is the type of a fold of statements that follow one another. The parser
// sees one expression statement, and they take its place.
var run = nodeType{name: "statements"}

// foldStatements folds the statements from here on for as long as they are plain,
// and reports whether one was. next goes from one's end to the start of the next.
func (f *folder) foldStatements(standIn string, statement func(*plainReader) *syntax, next func() bool) bool {
	first, start := len(f.open), f.at
	end, comments := f.at, len(f.comments)
	for more := true; more; more = next() {
		s := statement(&f.plainReader)
		if s == nil {
			break
		}
		f.open, f.at, end, comments = append(f.open, s), s.end, s.end, f.commentsBefore(s.end)
	}
	f.at, f.comments = end, f.comments[:comments]
	if end > start {
		f.foldRun(f.make(&run, start, end, f.open[first:]...), standIn)
	}
	f.open = f.open[:first]
	return end > start
}

func (f *folder) foldRun(s *syntax, standIn string) {
	if !f.table.indents || !f.joinsRun(s) {
		f.fold(s, standIn)
	}
}

// foldTerminated is foldStatements for those that end in a semicolon.
func (f *folder) foldTerminated(statement func(*plainReader) *syntax) bool {
	terminated := func(p *plainReader) *syntax {
		s := statement(p)
		if s == nil || p.skipLayout() != ';' {
			return nil
		}
		s.end = p.at + 1
		return s
	}
	return f.foldStatements("_;", terminated, func() bool { return isWordByte(f.skipLayout()) })
}

// foldCondition folds what stands in the parentheses that open here, and reports whether it did.
func (f *folder) foldCondition() bool {
	if f.peek(0) != '(' {
		return false
	}
	if f.at++; f.foldIf((*plainReader).single, func(c byte) bool { return c == ')' }) {
		return true
	}
	f.at--
	return false
}

// startsStatement reports whether a statement may follow the last token, which is "" at the start.
func startsStatement(last string) bool {
	return last == "" || last == "{" || last == "}" || last == ";"
}

// endsNoSignature tells a call from the head of a method, by what follows.
func endsNoSignature(c byte) bool { return c != '{' && c != ':' }

// expressionStatement reads an expression or an assignment.
func (p *plainReader) expressionStatement() *syntax {
	start := p.at
	// A bare name, or one with a value, may be a field of a class.
	s := p.single()
	if s == nil || len(s.children) == 0 {
		return nil
	}
	if p.isTarget(s) && p.accept("=") {
		s = p.holding(p.assignment, start, s, p.single())
	}
	return p.holding(p.statement, start, s)
}

// commentsBefore counts the comments that were passed in front of an offset.
func (p *plainReader) commentsBefore(offset int32) int {
	count := len(p.comments)
	for count > 0 && p.comments[count-1].Start >= offset {
		count--
	}
	return count
}

// accept passes a keyword or sign and the layout around it, if it comes next.
func (p *plainReader) accept(token string) bool {
	if p.skipLayout() != token[0] || !p.sees(token) || isWordByte(token[0]) && p.word() != token {
		return false
	}
	p.at += int32(len(token))
	p.skipLayout()
	return true
}

// name reads a word that is no keyword.
func (p *plainReader) name(typ *nodeType) *syntax {
	word := p.word()
	if _, isKeyword := p.keywords[word]; isKeyword || word == "" {
		return nil
	}
	return p.token(typ, len(word))
}

// holding makes a node from an offset to the end of its last child, or nil if a child is nil.
func (p *plainReader) holding(typ *nodeType, start int32, children ...*syntax) *syntax {
	for _, child := range children {
		if child == nil {
			return nil
		}
	}
	return p.make(typ, start, children[len(children)-1].end, children...)
}

// single reads an expression that stands for one value.
func (p *plainReader) single() *syntax {
	if s := p.expression(); s != nil && !s.typ.spread {
		return s
	}
	return nil
}

// isTarget reports whether s can be assigned to.
func (p *plainReader) isTarget(s *syntax) bool {
	return s != nil && (s.typ == p.table.identifier || s.typ == p.member || s.typ == p.subscript)
}
