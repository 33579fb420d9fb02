package composition_test

import (
	"fmt"
	"log"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
)

func ExampleAssess() {
	// discover.Scan makes an inventory from source code.
	inventory := &discover.Inventory{Actions: []discover.Action{
		{Scope: "desk", Name: "delete_account", Description: "Delete an account for good."},
		{Scope: "desk", Name: "get_time", Description: "Tell the time."},
	}}
	assessment, err := composition.Assess(inventory, composition.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, action := range assessment.Actions {
		fmt.Println(action.Name, action.Classification.Decision)
	}
	// Output:
	// delete_account gate
	// get_time pass_through
}
