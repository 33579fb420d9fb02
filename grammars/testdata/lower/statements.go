package sample

var tools = []*kit.Tool{{Name: "read"}, {Name: "write", Safe: false}}

// want (Assign = +Declares tools (List (Wrap & (Call +New (Member Tool kit) (Pair "Name" "read"))) (Wrap & (Call +New (Member Tool kit) (Pair "Name" "write") (Pair "Safe" (Bool false)))) ^(List (Index Array (Wrap * (Member Tool kit))))))

var byName = map[string]Tool{"read": {Limit: 1.50}, other: &Tool{'x'}}

// want (Assign = +Declares byName (Map (Pair "read" (Call +New Tool (Pair "Limit" 1.5))) (Pair other (Wrap & (Call +New Tool (String "x" #{character})))) ^(List (Index map string Tool))))

var rows = []struct {
	name string
	run  Handler
}{{"list", list}}

// want (Assign = +Declares rows (List (Call +New  (Pair "name" "list") (Pair "run" list)) ^(List (Index Array (Class (List) (Block (Assign = +Declares name _ string) (Assign = +Declares run _ Handler)))))))

func loops() {
	for key, tool := range tools {
		total += 1
	}
	for index := range tools {
		continue
	}
	for i := 0; i < 3; i++ {
		defer stop()
	}
	for ready() {
		go run(<-jobs)
	}
}

// want (Function loops +Declares (List) (Block (Loop +Declares +Pairs (List key tool) tools (Block (Assign += total 1))) (Loop +Declares +Keys index tools (Block (Continue))) (Block (Assign = +Declares i 0) (While (Operator < i 3) (Block (Other #{0:defer defer_statement} (Call stop))) (Assign += #{postfix} i 1))) (While (Call ready) (Block (Other #{0:go go_statement} (Call run (Operator <- jobs)))))))

func branches() {
	if tool, ok := find(); ok && !hidden {
		panic("no")
	} else if other {
		return 1, err
	}
	switch name := next(); name {
	case "a", "b":
		fallthrough
	default:
	}
	switch v := x.(type) {
	case *Tool:
		use(v)
	}
}

// want (Function branches +Declares (List) (Block (Block (Assign = +Declares (List tool ok) (Call find)) (If (Operator && ok (Operator ! hidden)) (Block (Throw "no")) (Block (If other (Block (Return (List 1 err))))))) (Block (Assign = +Declares name (Call next)) (Switch name (Case +FallsThrough (List "a" "b") (Block)) (Case (List) (Block)))) (Block (Assign = +Declares v x) (Switch (Operator typeof v) (Case (List (Wrap * Tool)) (Block (Call use v)))))))

func calls(name string) {
	kit.Add[Input](server, tools...)
	wrap[Input](handler)
	handlers[name](request)
	use([]byte(text), x.(Tool), text[1:], text[:2], func(a int) {})
}

// want (Function calls +Declares (List (Param name _ string)) (Block (Call (Member Add kit) server (Spread tools) (TypeArguments Input)) (Call wrap handler (TypeArguments Input)) (Call (Index handlers name) request) (Call use (Wrap convert text (Index Array byte)) (Wrap as x Tool) (Slice text 1) (Slice text _ 2) (Function (List (Param a _ int)) (Block)))))

func waits() {
outer:
	for {
		select {
		case job := <-jobs:
			done <- job
		default:
			break outer
		}
	}
}

// want (Function waits +Declares (List) (Block (While outer _ (Block (Switch #{select} _ (Case (List (Other #{ready})) (Block (Assign = +Declares job (Operator <- jobs)) (Other #{1:<- send_statement} done job))) (Case (List) (Block (Break outer))))))))
