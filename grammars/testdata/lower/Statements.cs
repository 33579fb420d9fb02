var texts = Join("a\n", @"b""\", $"{{c}} {d} {e,3:N2}", 'f');
// want (Assign = +Declares texts (Call Join "a\n" "b\"\\" (Template "{c} " d " " (Wrap format # e)) (String "f" #)))

var raw = $$"""
    {one} {{two}}
      three
    """;
// want (Assign = +Declares raw (Template "{one} " two "\n  three"))

Tool tool = new("read") { Safe = true, Tags = { "a" } };
// want (Assign = +Declares tool (Call +New Tool "read" (Pair "Safe" (Bool true)) (Pair "Tags" (List # "a"))) Tool)

var table = new Dictionary<string, Tool>(StringComparer.Ordinal) { ["a"] = new(), ["b"] = null };
// want (Assign = +Declares table (Map # (Pair "a" (Call +New Tool)) (Pair "b" (Null))))

var pairs = new Table { { "a", 1 } };
// want (Assign = +Declares pairs (Map # (Pair "a" 1)))

Use(new[] { 1, 2 }, new byte[size], new { tool.Name, Size = 1 }, tool with { Safe = false });
// want (Call Use (List 1 2) (Call +New (Index Array byte) size) (Map (Pair "Name" (Member Name tool)) (Pair "Size" 1)) (Map # (Spread tool) (Pair "Safe" (Bool false))))

await server?.Add<Files>(typeof(Files), name: (string)text!, out var added, all[1..]);
// want (Wrap await (Call (Member Add # server) (Wrap typeof Files) (Pair "name" (Wrap cast (Wrap ! text) string)) (Wrap & # (Assign = +Declares added)) (Slice all 1) (TypeArguments Files)))

foreach (var (key, value) in table) Add(key ?? value as string);
// want (Loop +Declares (List key value) table (Block (Call Add (Operator ?? key (Wrap as value string)))))

for (int i = 0; i < 3; i++) continue;
// want (Other for_statement # (Block (Assign = +Declares i 0 int) (Operator < i 3) (Assign += # i 1) (Block (Other continue_statement #))))

if (tool is Reader reader) Read(); else if (name is not null) throw new Failure();
// want (If (Operator instanceof # tool (Assign = +Declares reader tool Reader)) (Block (Call Read)) (Block (If (Operator ! (Operator == # name (Null))) (Block (Throw (Call +New Failure))))))

switch (name) { case "a": case "b" when ready: Run(); break; default: return; }
// want (Switch name (Case (List "a" "b" (Other when_clause # ready)) (Block (Call Run) (Other break_statement #))) (Case (List) (Block (Return))))

var run = name switch { "a" or "b" => First, _ => throw new Failure() };
// want (Assign = +Declares run (Switch name (Case (List "a" "b") (Block First)) (Case (List) (Block (Throw (Call +New Failure))))))

Map(x => x + 1, [Tag] async (int y) => { yield return y; });
// want (Call Map (Function (List (Param x)) (Block (Return (Operator + x 1)))) (Function +Async # (List (Param y _ int)) (Block (Return +Yields y)) (List (Decorator Tag))))

try { using var file = Open(); } catch (Failure e) { Log(e); } finally { Close(); }
// want (Other try_statement # (Block (Assign = +Declares # file (Call Open))) (Block (Other catch_clause # (Assign = +Declares e _ Failure) (Block (Call Log e)))) (Other finally_clause # (Block (Call Close))))

#if FULL
Add(write);
#else
Add(read);
#endif
// want (Call # Add write)
// want (Call # Add read)
