package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/pflag"

	"bufio"
	"cmp"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/gate/admit"
	"github.com/ambit/ambit/internal/gate/canon"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/receipt"
	"github.com/ambit/ambit/internal/gate/state"
	"github.com/ambit/ambit/internal/suggest"
)

func logCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print JSON, with the receipts")
	places := addPlaces(c, flags)
	return func([]string) error {
		out := bufio.NewWriterSize(c.stdout, 64<<10)
		err := places.withState(func(gate *admit.Gate) error {
			if *asJSON {
				return writeArray(out, gate.Store.Log)
			}
			return gate.Store.Log(func(e *state.Entry) error {
				_, err := fmt.Fprintln(out, logLine(e))
				return err
			})
		})
		return cmp.Or(err, out.Flush())
	}
}

// logLine words an entry as one line that is safe in a terminal.
func logLine(e *state.Entry) string {
	note := e.Note
	if e.Approvers != nil {
		note = "by " + strings.Join(e.Approvers, " and ")
	} else if e.Event == state.Reconciled && e.Outcome != state.Closed {
		note = strings.TrimSuffix("reconciled: "+note, ": ")
	}
	parts := []string{e.Time.Format(time.RFC3339), e.Request, fmt.Sprintf("%-10s", e.Outcome)}
	for _, part := range []string{e.Tool, escape.Cut(string(e.Arguments), 200), note} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return escape.Terminal(canon.Spell(strings.TrimSpace(strings.Join(parts, "  "))))
}

// writeArray prints a JSON array without holding it in memory.
func writeArray[T any](w io.Writer, each func(visit func(T) error) error) error {
	separator, end := "[\n", "[]\n"
	err := each(func(value T) error {
		var item bytes.Buffer
		if err := escape.WriteJSON(&item, value); err != nil {
			return err
		}
		_, err := io.WriteString(w, separator+"  "+strings.ReplaceAll(strings.TrimSpace(item.String()), "\n", "\n  "))
		separator, end = ",\n", "\n]\n"
		return err
	})
	if err == nil {
		_, err = io.WriteString(w, end)
	}
	return err
}

func reconcileCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	outcome := state.Closed
	flags.Func("outcome", "`WHAT` became of the call: succeeded or failed", func(text string) error {
		if outcome = state.Outcome(text); outcome != state.Succeeded && outcome != state.Failed {
			return suggest.Unknown("outcome", text, []string{string(state.Succeeded), string(state.Failed)})
		}
		return nil
	})
	note, places := addNote(flags), addPlaces(c, flags)
	return func(args []string) error {
		return places.withState(func(gate *admit.Gate) error {
			return c.confirmed(gate.Reconcile(args[0], outcome, *note),
				"Recorded. The same call can be requested again, and needs a new approval.")
		})
	}
}

func verifyCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	head := flags.String("head", "", "require that the chain passes through `HASH`, a head that you noted earlier")
	path := flags.String("receipt", "", "check the signature of the receipt in `FILE`, offline, in place of the ledger")
	key := flags.String("public-key", "", "with --receipt, the `KEY` that must have signed it")
	places := addPlaces(c, flags)
	return func([]string) error {
		if flags.Changed("receipt") || flags.Changed("public-key") {
			return c.verifyReceipt(*path, *key)
		}
		return places.withState(func(gate *admit.Gate) error {
			end, err := gate.Store.Verify(*head)
			switch {
			case errors.Is(err, state.ErrBroken):
				c.say("Not valid: %v.", err)
				return errFound
			case end.Seq == 0:
				return c.confirmed(err, "The ledger is empty.")
			}
			return c.confirmed(err, fmt.Sprintf("The chain holds, up to entry %d. Its head is %s", end.Seq, end.Hash))
		})
	}
}

func (c *console) verifyReceipt(path, keyText string) error {
	if path == "" || keyText == "" {
		return errors.New("give both --receipt FILE and --public-key KEY")
	}
	var key receipt.PublicKey
	if err := key.UnmarshalText([]byte(keyText)); err != nil {
		return fmt.Errorf("--public-key: %w", err)
	}
	data, err := policy.ReadFile(path)
	if err != nil {
		return err
	}
	var signed receipt.Receipt
	if json.Unmarshal(document.Decode(data), &signed) != nil {
		err = errors.New("it is not a receipt in JSON that every parser reads alike")
	} else {
		err = signed.Verify(key)
	}
	if err != nil {
		c.say("Not valid: %s.", escape.Terminal(err.Error()))
		return errFound
	}
	c.say("Valid: this key signed this payload. That does not say that it is unspent, or still in force.")
	return nil
}
