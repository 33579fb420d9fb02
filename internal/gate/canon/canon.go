// Package canon gives JSON the one form that is hashed and signed: RFC 8785.
package canon

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/document"
)

const (
	maxDepth       = 64
	maxSafeInteger = 1<<53 - 1
)

// Definition returns the digest of something that a server declares. It departs
// from the RFC in keeping large integers, which would round to one digest.
func Definition(data []byte) (string, error) {
	value := jsontext.Value(bytes.Clone(data))
	if err := value.Canonicalize(jsontext.CanonicalizeRawInts(false)); err != nil {
		return "", err
	}
	return document.SHA256(value), nil
}

// Payload returns the form of a receipt's payload, whose numbers are all integers.
func Payload(data []byte) (jsontext.Value, error) { return form(data, false) }

// Arguments returns the form of a call's arguments. It refuses any that a server
// could read as something else than the form says.
func Arguments(data []byte) (jsontext.Value, error) { return form(data, true) }

// Action names one exact call, given its arguments in canonical form.
func Action(tool string, arguments jsontext.Value) string {
	name, _ := jsontext.AppendQuote(nil, tool)
	return tool + ":" + document.SHA256(fmt.Appendf(nil, `{"args":%s,"tool":%s}`, []byte(arguments), name))
}

// Fold returns a name as the most lenient parsers see it: in one letter case,
// and ending at a NUL.
func Fold(name string) string {
	name, _, _ = strings.Cut(name, "\x00")
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, name)
}

func form(data []byte, arguments bool) (jsontext.Value, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	var names [maxDepth + 1]map[string]bool
	for {
		depth := decoder.StackDepth()
		parent, index := decoder.StackIndex(depth)
		token, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			value := jsontext.Value(bytes.Clone(data))
			err := value.Canonicalize()
			return value, err
		case err != nil:
			return nil, err
		case decoder.StackDepth() > maxDepth:
			return nil, fmt.Errorf("it is nested over %d levels deep", maxDepth)
		case token.Kind() == '0':
			if err := checkNumber(token.String(), arguments); err != nil {
				return nil, err
			}
		case token.Kind() == '{' && arguments:
			names[depth+1] = map[string]bool{}
		case token.Kind() == '"' && arguments && parent == '{' && index%2 == 0:
			folded := Fold(token.String())
			if names[depth][folded] {
				return nil, fmt.Errorf("some parsers take %.80q for another member of the same object", token.String())
			}
			names[depth][folded] = true
		}
	}
}

// checkNumber refuses a number whose canonical form has another value.
func checkNumber(text string, fractions bool) error {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.Abs(value) > maxSafeInteger {
		return fmt.Errorf("the number %.40s is too large to be exact; send it as a string", text)
	}
	if !fractions && value != math.Trunc(value) {
		return fmt.Errorf("the number %.40s is not an integer", text)
	}
	if rounded := strconv.FormatFloat(value, 'f', -1, 64); rounded != text {
		if exact := Decimal(text); exact == nil || exact.Cmp(Decimal(strconv.FormatFloat(value, 'e', -1, 64))) != 0 {
			return fmt.Errorf("the number %.40s has too many digits to be exact; send it as a string", text)
		}
	}
	return nil
}

// Decimal returns the exact value of a JSON number. It returns nil for other
// text, and for a number so long that it would take long to compute.
func Decimal(text string) *big.Rat {
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if value := jsontext.Value(text); len(text) > 400 || len(exponent) > 4 || value.Kind() != '0' || !value.IsValid() {
		return nil
	}
	exact, _ := new(big.Rat).SetString(text)
	return exact
}
