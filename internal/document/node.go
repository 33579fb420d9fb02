// Package document reads JSON, YAML and TOML into one tree that keeps line
// numbers and forgets layout, for files whose shape is not known in advance.
package document

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value. A missing value is Null too.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// Node is a value. Its methods take nil as a value that is missing.
type Node struct {
	Kind Kind
	// Line is where the value starts or, for a member of an object, its key.
	Line int
	// Key is the name of a member of an object.
	Key string
	// Text is a scalar's value.
	Text string
	// Items are a list's elements, or an object's members sorted by key.
	Items []*Node
}

// Error is a fault on a line of a document.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Errorf returns an Error on n's line.
func (n *Node) Errorf(format string, args ...any) error {
	return &Error{Line: n.Line, Message: fmt.Sprintf(format, args...)}
}

// Is reports whether n is of the kind.
func (n *Node) Is(kind Kind) bool { return n == nil && kind == Null || n != nil && n.Kind == kind }

// Get returns the first of the named members that is there and not null.
func (n *Node) Get(keys ...string) *Node {
	members := n.Members()
	for _, key := range keys {
		i, found := slices.BinarySearchFunc(members, key, func(m *Node, k string) int { return strings.Compare(m.Key, k) })
		if found && members[i].Kind != Null {
			return members[i]
		}
	}
	return nil
}

// Members returns an object's members.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Items
}

// Elements returns a list's elements.
func (n *Node) Elements() []*Node {
	if !n.Is(List) {
		return nil
	}
	return n.Items
}

// Value returns a scalar's text, or "".
func (n *Node) Value() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Values returns the text of a scalar, or of each scalar in a list.
func (n *Node) Values() []string {
	if n.Value() != "" {
		return []string{n.Text}
	}
	var values []string
	for _, element := range n.Elements() {
		values = append(values, element.Text)
	}
	return values
}

// True reports whether n is the boolean true.
func (n *Node) True() bool { return n.Is(Bool) && n.Text == "true" }

// Without returns the object n less some members and those that are null, or
// nil if none is left.
func (n *Node) Without(members ...*Node) *Node {
	isLeftOut := func(m *Node) bool { return m.Kind == Null || slices.Contains(members, m) }
	rest := slices.DeleteFunc(slices.Clone(n.Members()), isLeftOut)
	if len(rest) == 0 {
		return nil
	}
	return &Node{Kind: Object, Line: n.Line, Key: n.Key, Items: rest}
}

// Text returns a string as a Node.
func Text(text string) *Node { return &Node{Kind: String, Text: text} }

// Digest hashes values. Key order, layout, comments and the syntax that they
// were written in do not count. It is "" if every value is missing.
func Digest(values ...*Node) string {
	if !slices.ContainsFunc(values, func(n *Node) bool { return n != nil }) {
		return ""
	}
	canonical := make([]byte, 0, 512)
	for _, value := range values {
		canonical = appendCanonical(canonical, cmp.Or(value, &Node{}))
	}
	return SHA256(canonical)
}

func appendCanonical(to []byte, n *Node) []byte {
	to = binary.AppendUvarint(appendText(append(to, byte(n.Kind)), n.Text), uint64(len(n.Items)))
	for _, item := range n.Items {
		if n.Kind == Object {
			to = appendText(to, item.Key)
		}
		to = appendCanonical(to, item)
	}
	return to
}

func appendText(to []byte, text string) []byte {
	return append(binary.AppendUvarint(to, uint64(len(text))), text...)
}

// SHA256 is "sha256:" and the hash of data.
func SHA256(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256:" + hex.EncodeToString(sum[:])
}

// maxDepth bounds nesting, and with it the recursion of every reader of the tree.
const maxDepth = 200

func (n *Node) tooDeep() error { return n.Errorf("values are nested more than %d deep", maxDepth) }

// policy says what becomes of two members with one key.
type policy bool

const (
	// refused is the rule, since programs differ on which one counts.
	refused    policy = false
	lastCounts policy = true
)

func (n *Node) sortMembers(duplicates policy) error {
	if duplicates == lastCounts {
		slices.Reverse(n.Items)
	}
	slices.SortStableFunc(n.Items, func(a, b *Node) int { return strings.Compare(a.Key, b.Key) })
	if duplicates == lastCounts {
		n.Items = slices.CompactFunc(n.Items, func(a, b *Node) bool { return a.Key == b.Key })
	}
	for i := 1; i < len(n.Items); i++ {
		if first, second := n.Items[i-1], n.Items[i]; first.Key == second.Key {
			return second.Errorf("duplicate member %.80q, first on line %d", second.Key, first.Line)
		}
	}
	return nil
}

// numberText spells equal numbers alike: 1, 1.0 and 10e-1. Integers stay exact.
func numberText(literal string) string {
	value, err := strconv.ParseFloat(literal, 64)
	if err != nil || !strings.ContainsAny(literal, ".eE") {
		return literal
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
