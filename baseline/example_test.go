package baseline_test

import (
	"fmt"
	"log"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
)

func ExampleDiff() {
	lock := func(actions ...discover.Action) *baseline.Lock {
		assessment, err := composition.Assess(&discover.Inventory{Actions: actions}, composition.Options{})
		if err != nil {
			log.Fatal(err)
		}
		return baseline.New(assessment, baseline.Options{})
	}
	getTime := discover.Action{Scope: "desk", Name: "get_time"}
	getWeather := discover.Action{Scope: "desk", Name: "get_weather"}

	for _, change := range baseline.Diff(lock(getTime), lock(getTime, getWeather)) {
		fmt.Println(change.Severity, change.Kind, change.Actions)
	}
	// Output: high new-action [get_weather]
}
