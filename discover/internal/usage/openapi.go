package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/declared"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/document"
)

// Operation is one of an OpenAPI document, written as the record of a tool.
type Operation struct {
	Record *document.Node
	Route  *inventory.Route
}

// Operations returns those of an OpenAPI document. They are the same each time.
func (file *DataFile) Operations() []Operation {
	if file.operations == nil {
		file.operations = operationsOf(file)
	}
	return file.operations
}

func operationsOf(file *DataFile) (operations []Operation) {
	list, err := declared.Read(file.Path, []byte(file.Text), declared.OpenAPI)
	if err != nil {
		return nil
	}
	text := func(key, value string) *document.Node {
		return &document.Node{Kind: document.String, Key: key, Text: value}
	}
	object := func(key string, members ...*document.Node) *document.Node {
		return &document.Node{Kind: document.Object, Key: key, Items: members}
	}
	for _, a := range list.Inventory.Actions {
		if a.Route == nil {
			continue
		}
		written := file.Root.Get("paths").Get(a.Route.Path).Get(strings.ToLower(a.Route.Method))
		name := cmp.Or(written.Get("operationId").Value(), written.Get("summary").Value(), a.Route.Method+"_"+a.Route.Path)
		properties, required := object("properties"), &document.Node{Kind: document.List, Key: "required"}
		for _, p := range a.Parameters {
			property := object(p.Name, text("description", p.Description), text("type", p.Type))
			property.Items = slices.DeleteFunc(property.Items, func(member *document.Node) bool { return member.Text == "" })
			if properties.Items = append(properties.Items, property); p.Required {
				required.Items = append(required.Items, text("", p.Name))
			}
		}
		schema := object("inputSchema", properties, required, text("type", "object"))
		record := object("", text("description", a.Description), schema, text("name", name))
		record.Line = a.Line
		operations = append(operations, Operation{record, a.Route})
	}
	return operations
}
