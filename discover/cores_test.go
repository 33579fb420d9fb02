package discover_test

import (
	"io/fs"
	"path"
	"reflect"
	"runtime"
	"strconv"
	"sync"
	"testing"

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
