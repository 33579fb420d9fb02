package state

import (
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/gate/receipt"
)

// Event is what an entry records.
type Event string

// The events.
const (
	Approved Event = "approved"
	Denied   Event = "denied"
	// Admitted spends an approval. It is on disk before the call is sent.
	Admitted Event = "admitted"
	// Continued is the repetition of an admitted call, with input that the server asked for.
	Continued  Event = "continued"
	Answered   Event = "answered"
	Reconciled Event = "reconciled"
	Frozen     Event = "frozen"
	Thawed     Event = "thawed"
)

// Outcome is what became of an admitted call.
type Outcome string

// The outcomes. Closed is that of a call which was reconciled without saying how it ended.
const (
	Unknown   Outcome = "unknown"
	Succeeded Outcome = "succeeded"
	Failed    Outcome = "failed"
	Closed    Outcome = "reconciled"
)

// Entry is one link of the ledger.
type Entry struct {
	Seq   int64     `json:"seq"`
	Time  time.Time `json:"time"`
	Event Event     `json:"event"`
	// Request is the id of the request, or of the freeze.
	Request string  `json:"id"`
	Outcome Outcome `json:"outcome"`
	Server  string  `json:"server,omitzero"`
	Tool    string  `json:"tool,omitzero"`
	Action  string  `json:"action,omitzero"`
	// Amount is the argument that the policy limits.
	Amount string `json:"amount,omitzero"`
	Detail
	Hash string `json:"hash"`
}

// Detail is the part of an entry that no query looks into.
type Detail struct {
	// Arguments have their secrets masked.
	Arguments jsontext.Value    `json:"arguments,omitzero"`
	Approvers []string          `json:"approvers,omitzero"`
	Receipts  []receipt.Receipt `json:"receipts,omitzero"`
	Note      string            `json:"note,omitzero"`
}

// Head is the end of the ledger.
type Head struct {
	Seq  int64
	Hash string
}

// link returns an entry's hash, which covers every column and the hash before it.
func link(previous string, e *Entry, detail string) string {
	columns, _ := json.Marshal([]string{
		previous, strconv.FormatInt(e.Seq, 10), strconv.FormatInt(e.Time.UnixMicro(), 10), string(e.Event),
		e.Request, e.Server, e.Tool, e.Action, e.Amount, string(e.Outcome), detail,
	}, jsontext.AllowInvalidUTF8(true))
	return document.SHA256(columns)
}

// Append adds an entry to the ledger, and gives it its number and hash.
func (tx *Tx) Append(e *Entry) error {
	detail, err := json.Marshal(e.Detail, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	e.Seq = tx.head.Seq + 1
	e.Hash = link(tx.head.Hash, e, string(detail))
	err = tx.exec(`INSERT INTO ambit_gate_ledger VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		e.Seq, e.Time.UnixMicro(), e.Event, e.Request, e.Server, e.Tool, e.Action, e.Amount, e.Outcome, e.Hash,
		string(detail))
	if err != nil {
		return err
	}
	tx.head = Head{e.Seq, e.Hash}
	return tx.exec(`UPDATE ambit_gate SET head_seq = $1, head_hash = $2`, e.Seq, e.Hash)
}

// latestOutcome is that of the admission "entry", with what was learned after it.
const latestOutcome = `(SELECT later.outcome FROM ambit_gate_ledger later
	WHERE later.request = entry.request AND later.outcome <> '' ORDER BY later.seq DESC LIMIT 1)`

// Outcome returns what became of a request's call, or "" if none was admitted.
func (tx *Tx) Outcome(request string) (outcome Outcome, err error) {
	err = tx.row(`SELECT `+latestOutcome+` FROM ambit_gate_ledger entry WHERE event = 'admitted' AND request = $1`,
		request).Scan(&outcome)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return outcome, err
}

// Unanswered returns the request of an equal call whose outcome is unknown, or "".
// Only the latest can be: while it is, no other is admitted.
func (tx *Tx) Unanswered(server, action string) (request string, err error) {
	var outcome Outcome
	err = tx.row(`SELECT request, `+latestOutcome+` FROM ambit_gate_ledger entry
		WHERE event = 'admitted' AND action = $1 AND server = $2 ORDER BY seq DESC LIMIT 1`, action, server).
		Scan(&request, &outcome)
	if errors.Is(err, sql.ErrNoRows) || err == nil && outcome != Unknown {
		return "", nil
	}
	return request, err
}

// Amounts returns the amount of each call of a tool that was admitted since a time.
func (tx *Tx) Amounts(server, tool string, since time.Time) ([]string, error) {
	return tx.column(`SELECT amount FROM ambit_gate_ledger
		WHERE event = 'admitted' AND server = $1 AND tool = $2 AND at > $3`, server, tool, since.UnixMicro())
}

// walk visits the ledger in order, without holding up the gates that write to it.
// Outcome and where are SQL: what to give as an entry's outcome, and which entries.
func (s *Store) walk(outcome, where string, visit func(e *Entry, detail string) error) error {
	rows, err := s.db.Query(`SELECT seq, at, event, request, server, tool, action, amount, ` + outcome + `, hash, detail
		FROM ambit_gate_ledger entry WHERE ` + where + ` ORDER BY seq`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var e Entry
		var at int64
		var detail string
		err := rows.Scan(&e.Seq, &at, &e.Event, &e.Request, &e.Server, &e.Tool, &e.Action, &e.Amount, &e.Outcome,
			&e.Hash, &detail)
		if err != nil {
			return err
		}
		e.Time = time.UnixMicro(at).UTC()
		if err := visit(&e, detail); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Log visits the ledger as a person reads it. An admission has the outcome that
// is known by now, and so the answers are left out. An event that has no
// outcome is its own.
func (s *Store) Log(visit func(*Entry) error) error {
	const shown = `CASE WHEN event = 'admitted' THEN COALESCE(` + latestOutcome + `, '')
		WHEN outcome = '' THEN event ELSE outcome END`
	return s.walk(shown, `event <> 'answered'`, func(e *Entry, detail string) error {
		if json.Unmarshal([]byte(detail), &e.Detail) != nil {
			return fmt.Errorf(`entry %d is damaged; run "ambit-gate verify"`, e.Seq)
		}
		return visit(e)
	})
}

// ErrBroken marks a ledger that was edited.
var ErrBroken = errors.New("the ledger was changed")

// Verify recomputes the chain, and returns its head. If earlier is not "", it
// is a head that the chain must pass through.
func (s *Store) Verify(earlier string) (Head, error) {
	var recorded, head Head
	if err := s.Update(func(tx *Tx) error { recorded = tx.head; return nil }); err != nil {
		return head, err
	}
	passed := earlier == ""
	err := s.walk(`outcome`, `TRUE`, func(e *Entry, detail string) error {
		if e.Seq != head.Seq+1 || e.Hash != link(head.Hash, e, detail) || e.Seq == recorded.Seq && e.Hash != recorded.Hash {
			return fmt.Errorf("%w at entry %d", ErrBroken, head.Seq+1)
		}
		head, passed = Head{e.Seq, e.Hash}, passed || e.Hash == earlier
		return nil
	})
	switch {
	case err != nil:
		return head, err
	case head.Seq < recorded.Seq:
		return head, fmt.Errorf("%w: it ends at entry %d of %d", ErrBroken, head.Seq, recorded.Seq)
	case !passed:
		return head, fmt.Errorf("%w: no entry has the hash %s", ErrBroken, earlier)
	}
	return head, nil
}
