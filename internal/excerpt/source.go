package excerpt

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// source is one side of a file.
type source struct {
	file  string
	lines []*line
	// functions holds the lines of each named function, and under "" those of none. It lacks blank lines and comments.
	functions map[string][]*line
	// isCode is false for data, and for code that could not be read.
	isCode bool
	// indents says that indentation has a meaning.
	indents bool
}

// line is what the syntax says of one line.
type line struct {
	*source
	number int
	// text is masked, and key is the same for lines that differ only in layout.
	text, key string
	indent    int
	function  string
	// runs says that it stands in a named function, and not only in a class or a type.
	runs bool
	// statement is the first line of the innermost statement that holds it.
	statement int
	// shape is the key without its literals.
	shape          string
	calls          []string
	variable, host string

	hasCode, isComment, isText, isDoc, isEdited                                         bool
	isCondition, isChoice, isErrorTest, isThrow, isReturn, isImport, isSignature, isLog bool
	// starts counts the statements that start on it.
	starts int
}

func read(file, text string) *source {
	s := &source{file: file, functions: map[string][]*line{}, indents: true}
	raw, masked := strings.Split(text, "\n"), maskedLines(file, text)
	for i := range raw {
		code := strings.TrimLeft(raw[i], " \t")
		s.lines = append(s.lines, &line{source: s, number: i + 1, text: masked[i], indent: len(raw[i]) - len(code)})
	}
	inLiteral := make([]bool, len(text)+1)
	if language := ir.Detect(file, text); language != nil && ir.HostedIn(file) == nil {
		if parsed, err := grammars.Parse(file, text, discover.DefaultLimits.Nesting); err == nil {
			s.isCode, s.indents = true, language == ir.Python
			(&reader{s, parsed, inLiteral}).node(parsed.Root, "")
			s.findComments(raw, language)
			s.readScripts(raw, inLiteral)
		}
	}
	offset := 0
	for i, l := range s.lines {
		l.key, l.shape = squeeze(raw[i], inLiteral[offset:], s.isCode)
		if offset += len(raw[i]) + 1; l.key != "" && !l.isComment {
			s.functions[l.function] = append(s.functions[l.function], l)
		}
	}
	return s
}

// squeeze drops the spacing, quote style and closing punctuation that formatters change.
func squeeze(text string, inLiteral []bool, isCode bool) (key, shape string) {
	if !isCode {
		return strings.TrimSpace(text), ""
	}
	var all, code []byte
	for i, c := range []byte(strings.TrimRight(text, " \t")) {
		switch {
		case !inLiteral[i] && (c == ' ' || c == '\t'):
		case !inLiteral[i]:
			all, code = append(all, c), append(code, c)
		case c == '\'' && (i > 0 && !inLiteral[i-1] || !inLiteral[i+1]):
			all = append(all, '"')
		default:
			all = append(all, c)
		}
	}
	return cmp.Or(strings.TrimRight(string(all), ",;"), string(all)), strings.TrimRight(string(code), ",;")
}

// findComments marks the lines that look like a comment and on which the parser found nothing.
func (s *source) findComments(raw []string, language *ir.Language) {
	inBlock := false
	for i, l := range s.lines {
		text := strings.TrimSpace(raw[i])
		switch {
		case l.hasCode:
			inBlock = false
		case language == ir.Python:
			l.isComment = strings.HasPrefix(text, "#")
		case inBlock || strings.HasPrefix(text, "/*"):
			_, after, closed := strings.Cut(text, "*/")
			l.isComment, inBlock = after == "", !closed
		default:
			l.isComment = strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "//go:")
		}
	}
}

// isPunctuation reports whether the line holds only brackets and the like.
func (l *line) isPunctuation() bool {
	return !strings.ContainsFunc(l.key, func(r rune) bool { return !strings.ContainsRune("{}[]();,:", r) })
}

// reader notes on each line what the nodes on it are.
type reader struct {
	*source
	parsed    *ir.File
	inLiteral []bool
}

func (r *reader) linesOf(n *ir.Node) []*line {
	first, _ := r.parsed.Line(n.Start)
	last, _ := r.parsed.Line(max(n.Start, n.End-1))
	return r.lines[first-1 : last]
}

func (r *reader) mark(n *ir.Node, mark func(*line)) {
	if n != nil {
		for _, l := range r.linesOf(n) {
			mark(l)
		}
	}
}

// node reads n, which stands in the named class or function.
func (r *reader) node(n *ir.Node, within string) {
	if n == nil {
		return
	}
	first := r.linesOf(n)[0]
	if n.Kind != ir.Module && n.Kind != ir.Block && n.Kind != ir.List && n.End > n.Start {
		first.hasCode = true
	}
	if n.Parent.Is(ir.Block) || n.Parent.Is(ir.Module) {
		first.starts++
		isLog := n.Unwrapped().Is(ir.Call) && discover.LooksLikeLog(spelling(n.Unwrapped().Kid(0)))
		r.mark(n, func(l *line) { l.statement, l.isLog = first.number, isLog })
	}
	switch n.Kind {
	case ir.String, ir.Number, ir.Bool, ir.Regexp:
		r.literal(n)
	case ir.Function, ir.Class:
		within = r.declaration(n, within)
	case ir.If, ir.While, ir.Case:
		r.condition(n)
	case ir.Return, ir.Break, ir.Continue:
		first.isReturn = true
	case ir.Throw:
		r.mark(n, func(l *line) { l.isThrow = true })
	case ir.Assign:
		if n.Has(ir.Imported) {
			r.mark(n, func(l *line) { l.isImport = true })
		}
	case ir.Call, ir.Member, ir.Index:
		r.use(n)
	}
	for _, kid := range n.Kids {
		r.node(kid, within)
	}
}

func (r *reader) literal(n *ir.Node) {
	// A key of a map is a String that is not written as one, and so may be a node that the lowering made.
	if n.Kind == ir.String && !n.Parent.Is(ir.Template) && !strings.ContainsAny(n.Source(), "\"'`") && !isDoc(n) {
		return
	}
	// A doc comment is no part of the text that its node spans.
	if isDoc(n) && strings.TrimRight(n.Source(), "\"'`") == n.Source() {
		return
	}
	for i := n.Start; i < n.End; i++ {
		r.inLiteral[i] = true
	}
	lines := r.linesOf(n)
	if found := address.FindStringSubmatch(n.Text); found != nil && n.Kind == ir.String {
		lines[0].host = found[1]
	}
	for i, l := range lines {
		l.hasCode, l.isText = true, l.isText || i > 0
		if _, start := r.parsed.Line(n.Start); isDoc(n) && (i > 0 || int(n.Start-start) <= l.indent) {
			l.isDoc = true
		}
	}
}

var address = regexp.MustCompile(`^(?:https?|wss?)://([\w.-]+)(?:$|[/?#]|:\d+(?:$|/))`)

func isDoc(n *ir.Node) bool {
	return (n.Parent.Is(ir.Function) || n.Parent.Is(ir.Class)) && n.Parent.Kid(ir.DocAt) == n ||
		n.Parent.Is(ir.Module) && n.Kind == ir.String
}

// declaration returns the name by which the code in a function or a class is known.
func (r *reader) declaration(n *ir.Node, within string) string {
	name := n.Text
	if holder := n.Parent; name == "" && holder.Is(ir.Assign) && holder.Has(ir.Declares) {
		name = holder.Kid(ir.TargetAt).Text
	}
	if name == "" {
		return within
	}
	if receiver := n.Kid(ir.ParamsAt).Kid(0); within == "" && receiver.Has(ir.Receiver) {
		within = spelling(receiver.Kid(ir.TypeAt))
	}
	if within != name {
		name = strings.TrimPrefix(within+"."+name, ".")
	}
	r.mark(n, func(l *line) { l.function, l.runs = name, l.runs || n.Kind == ir.Function })
	lines, skipped := r.linesOf(n), 0
	if decorators := n.Decorators(); len(decorators) > 0 {
		last := r.linesOf(decorators[len(decorators)-1])
		skipped = min(max(last[len(last)-1].number+1-lines[0].number, 0), len(lines)-1)
	}
	lines[skipped].isSignature = true
	return name
}

func (r *reader) condition(n *ir.Node) {
	test := n.Kid(0)
	if test == nil || n.Kind == ir.Case && len(test.Kids) == 0 {
		return
	}
	if n.Kind == ir.Case {
		test = test.Kid(0)
	}
	// Where errors are results, most tests only pass one on.
	isErrorTest := r.parsed.Language.MultipleResults && test.Is(ir.Operator) && test.Text == "!=" &&
		test.Kid(1).Is(ir.Null) && strings.HasSuffix(strings.ToLower(test.Kid(0).Text), "err")
	if n.Kind == ir.If && !n.Kid(1).Is(ir.Block) && n.Kid(2) != nil && !n.Parent.Is(ir.Block) && !n.Parent.Is(ir.If) {
		// It picks a value, and guards no statement.
		r.mark(test, func(l *line) { l.isChoice = true })
		return
	}
	r.mark(test, func(l *line) { l.isCondition, l.isErrorTest = true, isErrorTest })
}

var variableName = regexp.MustCompile(`^[A-Za-z_][\w.:-]*$`)

// use notes a call, or a read of the environment.
func (r *reader) use(n *ir.Node) {
	name, l := spelling(n.Kid(0)), r.linesOf(n)[0]
	if n.Kind == ir.Call && n.Kid(0) != nil {
		lines := r.linesOf(n.Kid(0))
		l = lines[len(lines)-1]
	}
	switch {
	case !discover.LooksLikeEnvironment(name):
		// Where a construction runs no code, it only fills in a record.
		isRecord := n.Has(ir.New) && r.parsed.Language.StructInputs
		isMatch := n.Kid(0).Is(ir.Member) && n.Kid(0).Kid(0).Is(ir.Regexp)
		if n.Kind == ir.Call && name != "" && !isRecord && !isMatch && !discover.LooksRoutine(name) {
			l.calls = append(l.calls, name)
		}
	case n.Kid(1).Is(ir.String) && variableName.MatchString(n.Kid(1).Text):
		l.variable = n.Kid(1).Text
	case n.Kind == ir.Member && !strings.ContainsFunc(n.Text, unicode.IsLower):
		l.variable = n.Text
	}
}

// spelling is a chain of names as it is written, from its last call on.
func spelling(n *ir.Node) string {
	switch n = n.Unwrapped(); {
	case n.Is(ir.Name):
		return n.Text
	case n.Is(ir.Member) && n.Kid(0).Is(ir.This):
		return n.Text
	case n.Is(ir.Member):
		return spelling(n.Kid(0)) + "." + n.Text
	}
	return ""
}
