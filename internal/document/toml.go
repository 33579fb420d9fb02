package document

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML parses a TOML document. A value within another has the line of its key.
func TOML(text []byte) (*Node, error) {
	var value any
	if err := toml.Unmarshal(text, &value); err != nil {
		// Its message can quote a value, which may be a secret.
		fault := &Error{Line: 1, Message: "not valid TOML"}
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, _ = decode.Position()
		}
		return nil, fault
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, &Error{Line: 1, Message: "holds a number that is not finite"}
	}
	root, err := JSON(encoded)
	if err != nil {
		return nil, err
	}
	placeTOML(root, text)
	return root, nil
}

// placeTOML gives each value the line on which its key first stands.
func placeTOML(root *Node, text []byte) {
	lines := map[*Node]int{}
	counter := lineCounter{text: text, line: 1}
	var parser unstable.Parser
	parser.Reset(text)
	for table := root; parser.NextExpression(); {
		expression, node := parser.Expression(), root
		if expression.Kind == unstable.KeyValue {
			node = table
		}
		for keys := expression.Key(); keys.Next(); {
			if node = node.Get(string(keys.Node().Data)); lines[node] == 0 {
				lines[node] = counter.lineAt(int64(keys.Node().Raw.Offset))
			}
		}
		if expression.Kind != unstable.KeyValue {
			table = node
		}
	}
	var place func(node *Node, line int)
	place = func(node *Node, line int) {
		node.Line = max(lines[node], line)
		for _, item := range node.Items {
			place(item, node.Line)
		}
	}
	place(root, 1)
}
