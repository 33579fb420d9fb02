package protect

import (
	"fmt"
	"os"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
)

// LockName is the lock's usual name.
const LockName = baseline.FileName

// Lock is what "ambit baseline" recorded, for one scope or for all.
type Lock struct {
	// byName holds the entries of each name, so that a tool is not compared with every other.
	byName map[string][]*baseline.Action
	scope  string
}

// ReadLock reads a lock. Scope may be "".
func ReadLock(path, scope string) (*Lock, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf(`%w; "ambit baseline" writes a lock`, err)
	}
	defer file.Close()
	lock, err := baseline.Read(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	byName := map[string][]*baseline.Action{}
	for _, action := range lock.Actions {
		byName[action.Name] = append(byName[action.Name], action)
	}
	return &Lock{byName, scope}, nil
}

// decide returns the lock's decision for a tool, or else how the tool differs.
func (l *Lock) decide(tool offered) (decision composition.Decision, why string) {
	namesakes := baseline.Lock{Entries: baseline.Entries{Actions: l.byName[tool.Name]}}
	return namesakes.Served(tool.Action.Action, l.scope)
}
