package declared_test

import (
	"fmt"
	"log"

	"github.com/ambit/ambit/discover/declared"
)

// With no format named, the list's shape decides.
func ExampleRead() {
	list, err := declared.Read("tools.json", []byte(`{"tools": [
		{"name": "get_order", "description": "Gets an order.", "inputSchema": {"type": "object"}}
	]}`), "")
	if err != nil {
		log.Fatal(err)
	}
	for _, action := range list.Inventory.Actions {
		fmt.Printf("%s:%d %s (%s)\n", action.File, action.Line, action.Name, list.Format)
	}
	// Output: tools.json:2 get_order (mcp)
}
