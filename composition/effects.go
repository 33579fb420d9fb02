package composition

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
)

// effect is a capability that one library call gives, or a host or an unknown library that it names.
type effect struct {
	can, api string
	// constants are the arguments that decide what the call does.
	constants string
	// address is where a request goes, if it ends in a constant.
	address  string
	standing standing
	// line is in the symbol that has the effect. Where that calls a wrapper, via leads on to the library.
	line int
	via  *hop
	// chores are the housekeeping words of wrappers that would have the effect whoever called them.
	chores []string
}

// What an effect may name in the place of a capability.
const (
	literalHost    = "@host"
	passedHost     = "@passed_host"
	unknownLibrary = "@library"
)

// isName reports whether the effect has one of those in the place of a capability.
func (e *effect) isName() bool { return e.can[0] == '@' }

func (e *effect) isDangerous() bool { return !e.isName() && !terms().Harmless[e.can] }

// standing says how sure an effect is, and so how much it can count.
type standing uint8

const (
	certain standing = iota
	// preparation, such as making a folder, is the tool's job only in the handler.
	preparation
	// unsure: an argument that is not known decides. It counts where a flow brings the model's text there.
	unsure
	// posted: a POST changes state unless it serves a look-up.
	posted
	// exposed is the whole environment, or a variable that the handler's caller names.
	exposed
	// shown is a secret variable that its function returns, and held one that it does not.
	shown
	held
)

// call is a use of a known library function, being read.
type call struct {
	*inventory.Use
	*known
	effects   []effect
	constants []string
	address   string
	// open is true where the function's caller passes something that would say more.
	open bool
}

// readers say more about a call than its entry can. The entry's By names one.
var readers = map[string]func(*call){
	"shell":       (*call).readShell,
	"program":     (*call).readProgram,
	"programs":    (*call).readNamedProgram,
	"code":        (*call).readCode,
	"mode":        (*call).readMode,
	"output":      (*call).readOutput,
	"graphql":     (*call).readGraphQL,
	"http":        (*call).readHTTP,
	"sql":         (*call).readSQL,
	"maybe_sql":   (*call).readMaybeSQL,
	"cloud":       (*call).readCloud,
	"maybe_cloud": (*call).readMaybeCloud,
	"service":     (*call).readService,
	"store":       (*call).readStore,
	"environment": (*call).readEnvironment,
}

// effectsOf reads one use, and reports whether its function's caller could tell more.
func effectsOf(use *inventory.Use, function *known) (effects []effect, open bool) {
	possible, open := mayHold(use.When)
	if !possible || !use.Called && function.By != "environment" {
		return nil, false
	}
	c := call{Use: use, known: function}
	if function.Minor {
		c.give(preparation, function.Can...)
	} else {
		c.give(certain, function.Can...)
	}
	if read := readers[function.By]; read != nil {
		read(&c)
	}
	slices.Sort(c.constants)
	constants := strings.Join(slices.Compact(c.constants), " or ")
	for i := range c.effects {
		c.effects[i].constants, c.effects[i].address = constants, c.address
	}
	return c.effects, c.open || open && c.effects != nil
}

func (c *call) give(s standing, can ...string) {
	for _, name := range can {
		if !slices.ContainsFunc(c.effects, func(e effect) bool { return e.can == name && e.standing == s }) {
			c.effects = append(c.effects, effect{can: name, api: c.api, line: c.Line, standing: s})
		}
	}
}

// note keeps a constant for the record of the call.
func (c *call) note(constant string) {
	if constant != "" {
		c.constants = append(c.constants, constant)
	}
}

// subject returns the argument that the entry points at, or else the one at the usual places.
func (c *call) subject(usual ...string) inventory.Argument {
	if len(c.At) > 0 {
		usual = c.At
	}
	return argumentAt(c.Args, usual...)
}

// awaits notes that a caller has a say in the text, if it does.
func (c *call) awaits(text string) {
	c.open = c.open || strings.Contains(text, passedPart)
}

// runs reads the start of some text that is executed. If it is still the caller's
// when no caller is left, it is the model's. No flow leads through a relay, so there any unknown part is.
func (c *call) runs(text string) {
	switch text = strings.TrimSpace(text); {
	case text == passedPart || c.Relayed && !isConstant(text):
		c.awaits(text)
		c.give(certain, codeExecution)
	case text != "" && !isConstant(text[:1]):
		c.awaits(text[:1])
		c.give(unsure, codeExecution)
	}
}

func (c *call) readCode() {
	for _, code := range texts(c.subject("0", "code", "command"), false) {
		c.runs(code)
	}
}

// readMode reads the mode of a file that is opened. One that is not known may write.
func (c *call) readMode() {
	modes := texts(c.subject("mode", "flags", "1"), true)
	if modes == nil {
		c.give(certain, fileSystemRead)
	}
	for _, mode := range modes {
		c.awaits(mode)
		letters, _, _ := strings.Cut(mode, ":")
		switch lower := strings.ToLower(mode); {
		case len(letters) <= 3 && strings.ContainsAny(letters, "wax+"):
			c.give(certain, fileSystemWrite)
			c.note(strings.NewReplacer("b", "", "t", "").Replace(letters))
		case slices.ContainsFunc(vocabulary().WriteModes, func(w string) bool { return strings.Contains(lower, w) }):
			c.give(certain, fileSystemWrite)
			c.note(spelled(mode))
		case isConstant(mode):
			c.give(certain, fileSystemRead)
		default:
			c.give(certain, fileSystemWrite)
		}
	}
}

// readOutput reads a function that writes to a path, or else returns text or fills a buffer.
func (c *call) readOutput() {
	switch target := c.subject("0", "path_or_buf", "fname"); target.Kind {
	case inventory.Absent:
	case inventory.Unknown, inventory.Named:
		c.give(unsure, fileSystemWrite)
	default:
		c.give(certain, fileSystemWrite)
	}
}

func (c *call) readGraphQL() {
	c.give(certain, networkEgress)
	c.readRequest("POST", "graphql")
}

func (c *call) readHTTP() {
	c.give(certain, networkEgress)
	methods, address := c.request()
	for _, method := range methods {
		addresses := texts(address, false)
		// Some clients take both in one text: "POST /orders".
		if verb, rest, both := strings.Cut(method, " "); both {
			method, addresses = verb, []string{rest}
		}
		c.awaits(method)
		if method = methodOf(method); method == "" {
			c.give(unsure, networkWrite)
			continue
		}
		c.note(method)
		if addresses == nil {
			addresses = []string{""}
		}
		for _, text := range addresses {
			c.readRequest(method, text)
		}
	}
}

// request finds the method in the function's name (postForObject) or among its arguments.
func (c *call) request() (methods []string, address inventory.Argument) {
	address = argumentAt(c.Args, "url", "0")
	if address.Kind == inventory.Object {
		address = address.Member("url")
	}
	words := splitIdentifier(c.function)
	if at := slices.IndexFunc(words, func(w string) bool { return methodOf(w) != "" }); at >= 0 && c.At == nil {
		return words[at : at+1], address
	}
	// Versions of a library differ in whether a context comes first.
	isMethod := func(text string) bool { verb, _, _ := strings.Cut(text, " "); return methodOf(verb) != "" }
	for _, place := range c.At {
		if at, err := strconv.Atoi(place); err == nil {
			address = argumentAt(c.Args, "url", strconv.Itoa(at+1))
			if methods = texts(argumentAt(c.Args, place), true); slices.ContainsFunc(methods, isMethod) {
				return methods, address
			}
		}
	}
	if methods = texts(c.subject("method"), true); methods == nil && c.At != nil {
		if argumentAt(c.Args, "data").Kind != inventory.Absent {
			return []string{"POST"}, address
		}
		return []string{"GET"}, address
	}
	return methods, address
}

// methodOf returns the HTTP method that a text or a constant's name (MethodPost) spells, or "".
func methodOf(text string) string {
	if method := strings.TrimPrefix(strings.ToUpper(text), "METHOD"); methodVerbs[method] != "" {
		return method
	}
	return ""
}

var mutation = regexp.MustCompile(`^\s*mutation\b`)

// readRequest goes by the end of the address: a POST to "/search" reads, and one to "/refunds" moves money.
func (c *call) readRequest(method, address string) {
	address, _, _ = strings.Cut(strings.TrimSpace(address), "?")
	c.open = c.open || strings.HasSuffix(address, passedPart)
	if strings.TrimRight(address, holes) == address {
		c.address = address
	}
	resource := vocabulary().identifier(lastSegment(address))
	has := func(set wordSet) bool { return slices.ContainsFunc(resource, func(w word) bool { return set[w.text] }) }
	verb := vocabulary().word(methodVerbs[method])
	switch {
	case verb.is(reads):
	case method == "DELETE" && has(vocabulary().Transient):
		c.give(certain, networkWrite)
		return
	case method == "DELETE":
		c.give(certain, networkWrite, deleteAction)
	case method != "POST" || hasConstant(c.Args, mutation.MatchString):
		c.give(certain, networkWrite)
	case has(vocabulary().Lookups):
		c.open = c.open || has(vocabulary().QueryLanguages) && inventory.Argument{Parts: c.Args}.Has(inventory.Passed)
		verb = vocabulary().word("get")
	case slices.ContainsFunc(resource, func(w word) bool { return w.is(changes) }):
		c.give(certain, networkWrite)
	default:
		c.give(posted, networkWrite)
	}
	if verb.is(reads) {
		c.give(certain, c.Reads...)
	}
	c.claim(phrase{verb, resource})
}

// lastSegment returns the last constant part of an address's path.
func lastSegment(address string) string {
	if _, rest, absolute := strings.Cut(address, "://"); absolute {
		_, address, _ = strings.Cut(rest, "/")
	}
	for _, segment := range slices.Backward(strings.Split(address, "/")) {
		if segment = strings.Trim(segment, holes); segment != "" && segment[0] != '{' {
			return segment
		}
	}
	return ""
}

// claim reads a method's name or a route like a tool's name.
func (c *call) claim(p phrase) {
	var claimed facts
	p.claims(&claimed, fromCode)
	for _, fact := range claimed {
		if terms().Named[fact.Name] {
			c.give(certain, fact.Name)
		}
	}
}

// readSQL reads a statement that is given to a database library.
func (c *call) readSQL() {
	if c.readMaybeSQL(); len(c.effects) == len(c.Can) {
		c.give(certain, databaseRead)
	}
}

// readMaybeSQL reads a call on an unknown receiver, where only the text can show that it is SQL.
func (c *call) readMaybeSQL() {
	for _, text := range texts(c.subject("0", "1", "query", "sql", "0.query", "0.sql", "0.text", ".CommandText"), false) {
		text = strings.TrimSpace(sqlNoise.ReplaceAllString(text, " "))
		c.open = c.open || strings.HasPrefix(text, passedPart)
		for statement := range strings.SplitSeq(text, ";") {
			c.readStatement(statement)
		}
	}
}

var (
	// sqlNoise is a comment or a quoted value.
	sqlNoise = regexp.MustCompile(`--[^\n]*|(?s:/\*.*?\*/)|'[^']*'`)
	// innerVerb is a change inside a statement that starts like a read.
	innerVerb = regexp.MustCompile(
		`\b(?:insert into|delete from|update \S+ set|detach delete|(?:create|merge) \(|set \w+\.).*`)
	tableName = regexp.MustCompile("\\b(?:from|into|update|join|table(?: if(?: not)? exists)?) [\"`[]?([\\w.]+)")
)

// readStatement knows a statement by its first two words or, if it is written like one, by its first.
func (c *call) readStatement(statement string) {
	written := strings.Fields(statement)
	if len(written) < 2 {
		return
	}
	text := strings.ToLower(strings.Join(written, " "))
	words := strings.Fields(text)
	statements := vocabulary().Statements
	can := statements[words[0]+" "+words[1]]
	if can == nil && (c.By == "sql" || written[0] == strings.ToUpper(words[0]) ||
		slices.Contains(words, "from") || slices.Contains(words, "set")) {
		can = statements[words[0]]
	}
	if can == nil {
		return
	}
	if inner := innerVerb.FindString(text); inner != "" && (words[0] == "with" || words[0] == "match") {
		c.readStatement(strings.ToUpper(strings.TrimPrefix(inner, "detach ")))
	}
	if strings.Contains(text, "if not exists") {
		c.give(preparation, can...)
	} else {
		c.give(certain, can...)
	}
	named := words[:1:1]
	for _, match := range tableName.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(named, match[1]) && match[1] != "set" {
			named = append(named, match[1])
		}
	}
	c.note(strings.Join(named, " "))
}

// readEnvironment tells a tool that shows variables from one that uses its own key.
func (c *call) readEnvironment() {
	keys := texts(c.subject("0", "key"), false)
	switch {
	case keys == nil && vocabulary().WholeEnvironment[c.function]:
		c.give(exposed, readSecrets)
	case keys == nil && !c.Called:
		keys = []string{c.function}
	}
	for _, key := range keys {
		secret := slices.ContainsFunc(splitIdentifier(key), func(w string) bool { return vocabulary().SecretWords[w] })
		switch {
		case key == passedPart:
			c.open = true
			c.give(exposed, readSecrets)
		case secret && c.Returned:
			c.give(shown, readSecrets)
		case secret:
			c.give(held, readSecrets)
		}
	}
}

var unknownWords = regexp.MustCompile("[" + holes + "](?: ?[" + holes + "])*")

// spelled writes a text for a reviewer: single spaces, and "…" for what is not constant.
// That is left out at the end, where another optional argument should change nothing.
func spelled(text string) string {
	text = strings.TrimRight(strings.Join(strings.Fields(text), " "), holes+" ")
	return unknownWords.ReplaceAllString(text, "…")
}
