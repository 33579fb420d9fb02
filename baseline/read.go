package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read loads a lock, a report of `ambit source --json`, or an EMILIA v1 report
// or baseline. A lock with a merge conflict gives a *ConflictError.
func Read(r io.Reader) (*Lock, error) {
	lock, err := read(r)
	if err != nil {
		return nil, err
	}
	for _, a := range lock.Actions {
		rewordChecks(a)
	}
	return lock, nil
}

func read(r io.Reader) (*Lock, error) {
	data, err := readText(r)
	if err != nil {
		return nil, err
	}
	// Nearly every baseline is a sound lock, so try that before asking what it is.
	lock, lockErr := parseLock(data)
	if lockErr == nil {
		return lock, nil
	}
	if conflict := findConflict(data); conflict != nil {
		return nil, conflict
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("it is empty")
	}
	var header struct {
		Format        string `json:"format"`
		ReportVersion string `json:"version"`
		V1Version     string `json:"@version"`
	}
	err = json.Unmarshal(data, &header)
	if _, broken := errors.AsType[*jsontext.SyntacticError](err); broken {
		return nil, explain(data, err)
	}
	switch version := cmp.Or(header.Format, header.V1Version, header.ReportVersion); {
	case version == formatVersion:
		return nil, lockErr
	case version == firstFormat:
		return parseFirstFormat(data)
	case version == reportVersion:
		return parseReport(data)
	case version == v1BaselineVersion:
		return parseV1(data)
	case version == v1ReportVersion:
		return parseV1Report(data)
	case strings.HasPrefix(version, formatName):
		return nil, fmt.Errorf(
			"it has the unknown format version %q, and this Ambit reads %q; upgrade Ambit",
			version,
			formatVersion,
		)
	case version != "":
		return nil, fmt.Errorf("it has the unknown version %q; %s", version, baselineChoices)
	}
	return nil, errors.New("it is not a baseline; " + baselineChoices)
}

const baselineChoices = `use a lock from "ambit baseline", a report from "ambit source --json", or an ` +
	v1BaselineVersion

// readText stops at the size limit, so that a huge file costs no time.
func readText(r io.Reader) ([]byte, error) {
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	var text bytes.Buffer
	limit := sizeLimit
	_, err := text.ReadFrom(io.LimitReader(r, sizeLimit+1))
	if err == nil && text.Len() > limit && bytes.Contains(text.Bytes()[:256], []byte(largeMark)) {
		limit = largeSizeLimit
		_, err = text.ReadFrom(io.LimitReader(r, largeSizeLimit-sizeLimit))
	}
	if text.Len() > limit {
		return nil, fmt.Errorf("it is over %d MiB, the limit for a baseline", limit>>20)
	}
	return text.Bytes(), err
}

// parseLock refuses unknown members, which could show a reviewer something that Ambit ignores.
func parseLock(data []byte, options ...json.Options) (*Lock, error) {
	var stored document
	if err := json.Unmarshal(data, &stored, append(options, json.RejectUnknownMembers(true))...); err != nil {
		return nil, explain(data, err)
	}
	if stored.Format != formatVersion {
		return nil, fmt.Errorf("its format is not %q", formatVersion)
	}
	if stored.holdsNull() {
		return nil, errNull
	}
	return stored.lock(), nil
}

// explain words a decoding error by line and member, without Go's type names.
func explain(data []byte, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := lineAt(data, int(syntax.ByteOffset))
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return fmt.Errorf("line %d: duplicate member %q", line, syntax.JSONPointer.LastToken())
		}
		return fmt.Errorf("line %d: it is not valid JSON: %w", line, syntax.Err)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		line := lineAt(data, int(semantic.ByteOffset))
		if errors.Is(err, json.ErrUnknownName) {
			return fmt.Errorf("line %d: unknown member %q", line, semantic.JSONPointer.LastToken())
		}
		return fmt.Errorf("line %d: %s has the wrong type", line, semantic.JSONPointer)
	}
	return err
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}
