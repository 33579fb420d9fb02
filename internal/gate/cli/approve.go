package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/gate/admit"
	"github.com/ambit/ambit/internal/gate/canon"
	"github.com/ambit/ambit/internal/gate/policy"
	"github.com/ambit/ambit/internal/gate/receipt"
	"github.com/ambit/ambit/internal/gate/state"
	"github.com/ambit/ambit/internal/safefile"
)

func keygenCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	out := flags.String("out", "", "write the private key to `FILE`")
	return func([]string) error {
		if *out == "" {
			return errors.New("name the key's file with --out FILE")
		}
		key := receipt.NewKey()
		if err := safefile.Write(*out, key.PEM(), false); err != nil {
			return err
		}
		c.say("%s", key.Public())
		return nil
	}
}

func pendingCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print JSON")
	places := addPlaces(c, flags)
	return func([]string) error {
		return places.withGate(func(gate *admit.Gate) error {
			if *asJSON {
				return writeArray(c.stdout, gate.Pending)
			}
			waiting := 0
			err := gate.Pending(func(request *admit.Request) error {
				c.show(request)
				c.say("")
				waiting++
				return nil
			})
			if err != nil {
				return err
			}
			c.say("%s for approval.", count(waiting, "request waits", "requests wait"))
			if _, err = gate.ThawClaim(); errors.Is(err, admit.ErrNotFrozen) {
				return nil
			}
			return c.confirmed(err, `The gate is frozen, and takes no request until "ambit-gate thaw".`)
		})
	}
}

// show prints a request in full.
func (c *console) show(request *admit.Request) {
	c.say("Request %s: %s on %s", canon.ASCII(request.ID), canon.ASCII(request.Tool), canon.ASCII(request.Server))
	for _, line := range request.Lines() {
		c.say("  %s", line.Text)
		if line.ASCII != "" {
			c.say("    in ASCII: %s", strings.TrimSpace(line.ASCII))
		}
	}
	if request.People > 1 {
		c.say("It needs %d people, and has %d: %s", request.People, len(request.ApprovedBy),
			strings.Join(request.ApprovedBy, ", "))
	}
}

func approveCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	keyPath := flags.String("key", "", "sign with the software key in `FILE`")
	yes := flags.Bool("yes", false, "do not ask")
	out := flags.String("out", "", "write the receipt to `FILE` too")
	places := addPlaces(c, flags)
	return func(args []string) error {
		key, err := readKey(*keyPath)
		if err == nil && *out != "" {
			err = unused(*out)
		}
		if err != nil {
			return err
		}
		return places.withGate(func(gate *admit.Gate) error {
			request, err := gate.Request(args[0])
			if err != nil {
				return err
			}
			if err := checkKey(gate.Policy, request, key.Public()); err != nil {
				return err
			}
			if c.show(request); !*yes && !c.confirm("Run this call once?") {
				return errors.New("not approved; answer y, or give --yes")
			}
			request, signed, err := gate.Sign(request, key)
			if err != nil {
				return err
			}
			if request.Approved() {
				c.say("Approved. The same call will run once, if it comes within %s.", gate.Policy.Lifetime)
			} else {
				c.say("Recorded. Another person must approve it within %s.", gate.Policy.Lifetime)
			}
			if *out == "" {
				return nil
			}
			return writeJSON(*out, signed)
		})
	}
}

// checkKey says why a key would not count, before its owner is asked.
func checkKey(p *policy.Policy, request *admit.Request, key receipt.PublicKey) error {
	same := func(s policy.Signer) bool { return bytes.Equal(s.Key.Material, key.Material) }
	switch {
	case slices.ContainsFunc(request.Signers, same):
		return nil
	case !slices.ContainsFunc(p.Pinned(), same):
		return errors.New("the policy does not pin this key")
	case p.Assurance != policy.Software:
		return fmt.Errorf("the policy needs a passkey; run \"ambit-gate serve\" and open %s/requests/%s", p.Page, request.ID)
	}
	return fmt.Errorf("this key's owner is not among the approvers of %q", request.Tool)
}

func (c *console) confirm(question string) bool {
	fmt.Fprint(c.stdout, question, " [y/N] ")
	answer, _ := bufio.NewReader(c.stdin).ReadString('\n')
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

func addNote(flags *pflag.FlagSet) *string {
	return flags.String("note", "", "record `TEXT` in the ledger")
}

func denyCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	note, places := addNote(flags), addPlaces(c, flags)
	return func(args []string) error {
		return places.withGate(func(gate *admit.Gate) error {
			return c.confirmed(gate.Deny(args[0], *note), "Denied.")
		})
	}
}

func freezeCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	note, places := addNote(flags), addPlaces(c, flags)
	return func([]string) error {
		return places.withState(func(gate *admit.Gate) error {
			return c.confirmed(gate.Freeze(*note), "Frozen: no gate that uses "+
				escape.Terminal(state.Describe(places.location()))+" admits a call. pass_through calls go on.")
		})
	}
}

func thawCommand(c *console, flags *pflag.FlagSet) func([]string) error {
	keyPath := flags.String("key", "", "sign with the software key in `FILE`")
	places := addPlaces(c, flags)
	return func([]string) error {
		key, err := readKey(*keyPath)
		if err != nil {
			return err
		}
		return places.withGate(func(gate *admit.Gate) error {
			claim, err := gate.ThawClaim()
			if err != nil {
				return err
			}
			draft, err := gate.Draft(claim, "")
			if err != nil {
				return err
			}
			return c.confirmed(gate.Thaw(key.Sign(draft)), "Thawed. Each call needs a new approval.")
		})
	}
}

// confirmed prints text if there is no error.
func (c *console) confirmed(err error, text string) error {
	if err == nil {
		c.say("%s", text)
	}
	return err
}
