package discover_test

import (
	"io/fs"
	"path"
	"reflect"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/ambit/ambit/discover"
)

func TestNumberOfCoresChangesNoResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var guard sync.Mutex
	before := map[string]*discover.Inventory{}
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		t.Run(strconv.Itoa(cores), func(t *testing.T) {
			eachFixture(t, func(t *testing.T, fsys fs.FS) {
				got, name := scanFixture(t, discover.Scan, fsys), path.Base(path.Dir(t.Name()))+"/"+path.Base(t.Name())
				guard.Lock()
				defer guard.Unlock()
				if cores == 1 {
					before[name] = got
				} else if !reflect.DeepEqual(before[name], got) {
					t.Errorf("on one core:\n%v\non %d:\n%v", resultsOf(before[name]), cores, resultsOf(got))
				}
			})
		})
	}
}

func TestACacheNeverGivesAnotherStateOfAFile(t *testing.T) {
	cache := new(discover.Cache)
	for _, name := range []string{"before", "after", "before"} {
		folder := fstest.MapFS{"a.py": {Data: []byte(pythonServer + "@mcp.tool\ndef " + name + "(): pass\n")}}
		inv, err := discover.Scan(folder, discover.Options{Cache: cache})
		if err != nil || len(inv.Actions) != 1 || inv.Actions[0].Name != name {
			t.Errorf("want the tool %s, got %v and %v", name, inv, err)
		}
	}
}
