package composition

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/yamlfile"
)

// program is an entry of data/programs.yaml, which explains the keys.
type program struct {
	Names    wordList  `yaml:"names"`
	Options  wordSet   `yaml:"options"`
	Can      wordList  `yaml:"can"`
	Shell    wordSet   `yaml:"shell"`
	Code     wordSet   `yaml:"code"`
	Commands []command `yaml:"commands"`
	Cloud    bool      `yaml:"cloud"`
}

// command is one way to call a program.
type command struct {
	Is   string   `yaml:"is"`
	Can  wordList `yaml:"can"`
	Runs bool     `yaml:"runs"`
}

var programs = sync.OnceValue(func() map[string]*program {
	byName := map[string]*program{}
	for _, p := range *yamlfile.Builtin[[]*program](data, "data/programs.yaml") {
		for _, name := range p.Names {
			byName[name] = p
		}
	}
	return byName
})

// maxNesting bounds commands inside commands, as in "sudo ssh host sh -c".
const maxNesting = 6

// readShell reads a command line that a shell interprets.
func (c *call) readShell() {
	c.give(certain, processStart)
	for _, line := range texts(c.subject("0", "args", "command", "cmd"), false) {
		c.awaits(line)
		c.note(spelled(line))
		c.readLine(line, 0)
	}
}

// readProgram reads a program and its arguments, wherever the library takes them.
func (c *call) readProgram() {
	c.give(certain, processStart)
	line := inventory.Argument{Kind: inventory.List}
	for _, arg := range c.Args {
		if vocabulary().CommandKeys[strings.TrimPrefix(arg.Key, ".")] || arg.Key == "" {
			line.Parts = append(line.Parts, arg)
		}
	}
	if strings.HasSuffix(c.function, "Context") && len(line.Parts) > 0 {
		line.Parts = line.Parts[1:]
	}
	if c.At != nil {
		line.Parts = []inventory.Argument{c.subject()}
	}
	shell := texts(argumentAt(c.Args, "shell", "1.shell", "2.shell"), false)
	inShell := slices.ContainsFunc(shell, func(text string) bool { return isConstant(text) && text != "false" })
	for _, text := range texts(interpreterNamed(line), false) {
		c.awaits(text)
		c.note(spelled(text))
		if inShell {
			c.readLine(text, 0)
		} else {
			c.readCommand(strings.Fields(text), 0)
		}
	}
}

// readNamedProgram reads a library that has a function for each program or subcommand, as sh.git.push(…).
func (c *call) readNamedProgram() {
	c.give(certain, processStart)
	start := slices.IndexFunc(c.Path, func(name string) bool { return programs()[name] != nil })
	for _, text := range texts(inventory.Argument{Kind: inventory.List, Parts: positional(c.Args)}, false) {
		if start >= 0 {
			text = strings.ReplaceAll(strings.Join(c.Path[start:], " "), "_", "-") + text
			c.readCommand(strings.Fields(text), 0)
		}
		c.awaits(text)
		c.note(spelled(text))
	}
}

// interpreterNamed spells out a library's name for the running interpreter, such as sys.executable.
func interpreterNamed(line inventory.Argument) inventory.Argument {
	if line.Kind == inventory.Named && programs()[line.Text] != nil {
		line.Kind = inventory.Constant
	} else if len(line.Parts) > 0 {
		line.Parts = append([]inventory.Argument{interpreterNamed(line.Parts[0])}, line.Parts[1:]...)
	}
	return line
}

var (
	commandEnd  = regexp.MustCompile("&&|\\|\\|?|[;\n`]|\\$\\(")
	redirection = regexp.MustCompile(`(?:^| )>>? ?([^ &]+)`)
	assignment  = regexp.MustCompile(`^\w+=`)
)

func (c *call) readLine(line string, depth int) {
	c.runs(line)
	for _, match := range redirection.FindAllStringSubmatch(line, -1) {
		if !strings.HasPrefix(match[1], "/dev/") && !strings.EqualFold(match[1], "nul") {
			c.give(unsure, fileSystemWrite)
		}
	}
	for _, text := range commandEnd.Split(line, -1) {
		c.readCommand(strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(text)), depth)
	}
}

func (c *call) readCommand(words []string, depth int) {
	for len(words) > 0 && assignment.MatchString(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || depth > maxNesting {
		return
	}
	name := words[0][strings.LastIndexAny(words[0], `/\`)+1:]
	p := programs()[name]
	if p == nil {
		name, _, _ = strings.Cut(strings.ToLower(name), ".")
		p = programs()[name]
	}
	if p != nil {
		c.give(certain, p.Can...)
		c.readArguments(p, words[1:], depth)
	}
}

func (c *call) readArguments(p *program, words []string, depth int) {
	// operands holds the positions of the words that are no options.
	var operands []int
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case p.Shell[word]:
			c.readLine(strings.Join(words[i+1:], " "), depth+1)
			return
		case p.Code[word]:
			if i+1 < len(words) && !isConstant(words[i+1][:1]) {
				c.give(unsure, codeExecution)
			}
			return
		case p.Options[word]:
			i++
		case word[0] != '-':
			operands = append(operands, i)
		}
	}
	// Where the subcommand is not known, neither is what the program does.
	sure := certain
	if len(operands) > 0 && !isConstant(words[operands[0]][:1]) {
		sure = unsure
	}
	if sure == unsure && (p.Shell != nil || p.Code != nil) {
		c.give(unsure, codeExecution)
	}
	for _, command := range p.Commands {
		taken, ok := command.match(words, operands)
		switch {
		case !ok:
			continue
		case command.Is == "":
			c.give(sure, command.Can...)
		default:
			c.give(certain, command.Can...)
		}
		if command.Runs && taken < len(operands) {
			c.readLine(strings.Join(words[operands[taken]:], " "), depth+1)
		}
		return
	}
	if p.Cloud {
		c.readCloudCommand(words, operands)
	}
}

// match returns how many operands the command's pattern takes, if it fits.
func (m *command) match(words []string, operands []int) (taken int, ok bool) {
	for pattern := range strings.FieldsSeq(m.Is) {
		is := func(word string) bool {
			return slices.ContainsFunc(strings.Split(pattern, "|"), func(choice string) bool { return fits(choice, word) })
		}
		switch {
		case pattern == "$":
			ok = taken == len(operands)
		case pattern[0] == '-':
			ok = slices.ContainsFunc(words, is)
		default:
			ok = taken < len(operands) && is(words[operands[taken]])
			taken++
		}
		if !ok {
			return 0, false
		}
	}
	return taken, true
}

// readCloudCommand reads "SERVICE … VERB" like the method of a cloud's client.
func (c *call) readCloudCommand(words []string, operands []int) {
	var name []word
	for i, at := range operands {
		if !isConstant(words[at]) || i > 0 && at > operands[i-1]+1 {
			break
		}
		own := vocabulary().identifier(words[at])
		if p, verb := operationOf(own); verb >= 0 && i > 0 {
			if len(p.rest) == 0 {
				p.rest = name
			}
			c.giveOperation(p, cloudClient)
			return
		}
		name = own
	}
	if slices.ContainsFunc(operands[:min(len(operands), 2)], func(at int) bool { return !isConstant(words[at]) }) {
		c.give(unsure, cloudWrite)
	} else if len(operands) > 1 {
		c.give(certain, cloudWrite)
	}
}
