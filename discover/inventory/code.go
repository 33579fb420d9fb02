package inventory

import (
	"crypto/sha256"
	"encoding/hex"
)

// Sum is the beginning of a SHA-256: enough that no two texts with one Sum can be made.
type Sum [16]byte

// SumOf returns the Sum of some bytes.
func SumOf(data []byte) Sum {
	whole := sha256.Sum256(data)
	return Sum(whole[:len(Sum{})])
}

// String is hexadecimal, and "" for the zero Sum, which stands for nothing.
func (s Sum) String() string {
	if s == (Sum{}) {
		return ""
	}
	return hex.EncodeToString(s[:])
}

// Code is the canonical form of a piece of source, reduced to what a digest needs.
// Its references to other symbols stay open, so that a comparison can put the old
// name in the place of a renamed helper, or the old value in that of a changed constant.
type Code struct {
	// Shape covers all but the Parts.
	Shape Sum
	// Parts are the references and the literals in it, in canonical order.
	Parts []Code
	// Link is set, and nothing else, where this is a reference to a symbol.
	Link *Symbol
}

// Sum covers the code, with what identity returns in the place of each reference.
func (c Code) Sum(identity func(*Symbol) Sum) Sum {
	if c.Link != nil {
		return identity(c.Link)
	}
	if len(c.Parts) == 0 {
		return c.Shape
	}
	buffer := append(make([]byte, 0, 256), c.Shape[:]...)
	for _, part := range c.Parts {
		sum := part.Sum(identity)
		buffer = append(buffer, sum[:]...)
	}
	return SumOf(buffer)
}

// Identity is what stands for a symbol in the code that refers to it: the value
// of a constant, so that it equals the literal, and the key of anything else.
func Identity(s *Symbol) Sum {
	if s.Constant {
		return s.Digest
	}
	return KeySum(s.Key)
}

// KeySum is the Identity of a symbol that is no constant.
func KeySum(key string) Sum { return SumOf(append(append(make([]byte, 0, 256), '#'), key...)) }
