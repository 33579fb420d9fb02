package eval

import "github.com/ambit/ambit/discover/internal/knowledge"

type operation = knowledge.Operation

// The operations of the standard libraries, as knowledge/words/standard.yaml names them.
const (
	opNone       operation = ""
	opSame       operation = "same"
	opSecond     operation = "second"
	opCopyList   operation = "copy_list"
	opCopyMap    operation = "copy_map"
	opListOf     operation = "list_of"
	opMapOf      operation = "map_of"
	opAppend     operation = "append"
	opMerge      operation = "merge"
	opValues     operation = "values"
	opKeys       operation = "keys"
	opPairs      operation = "pairs"
	opMap        operation = "map"
	opFlatMap    operation = "flat_map"
	opFlatten    operation = "flatten"
	opFilter     operation = "filter"
	opFind       operation = "find"
	opGet        operation = "get"
	opReduce     operation = "reduce"
	opToMap      operation = "to_map"
	opThen       operation = "then"
	opKey        operation = "key"
	opValue      operation = "value"
	opAttribute  operation = "attribute"
	opClassOf    operation = "class_of"
	opClassName  operation = "class_name"
	opIsInstance operation = "is_instance"
	opIsSubclass operation = "is_subclass"
	opDoc        operation = "doc"
	opIsCallable operation = "is_callable"
	opIsList     operation = "is_list"
	opPartial    operation = "partial"
	opSubclasses operation = "subclasses"
	opLength     operation = "length"
	opRegexp     operation = "regexp"
	opSubstitute operation = "substitute"
	opFormat     operation = "format"
	opText       operation = "text"
	opImport     operation = "import"
	opZip        operation = "zip"
)

var standard = knowledge.Standard
