package grammars_test

import (
	"fmt"
	"log"

	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// Every language has the same neutral form, so one walk finds the calls of both files.
func ExampleParse() {
	for _, source := range [][2]string{{"a.py", "os.remove(path)"}, {"a.rs", "fn main() { fs::remove_file(path); }"}} {
		const maxDepth = 100
		file, err := grammars.Parse(source[0], source[1], maxDepth)
		if err != nil {
			log.Fatal(err)
		}
		file.Root.Walk(func(n *ir.Node) bool {
			if n.Kind == ir.Call {
				fmt.Println(file.Path, "calls", n.Kid(0).Text)
			}
			return true
		})
	}
	// Output:
	// a.py calls remove
	// a.rs calls remove_file
}
