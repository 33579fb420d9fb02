f("a\n\u0041\s", 'c', 0XFFL, 1.50f, true, null);
// want (Call f "a\nA " (String "c" #) 0xffl 1.5f (Bool true) (Null))
String text = """
    One  
      two \
    three
    """;
// want (Assign = +Declares text "One\n  two three\n" String)
var tool = new Tool<>(a.b, this.c, d[0]);
// want (Assign = +Declares tool (Call +New (Index Tool) (Member b a) (Member c (This)) (Index d 0)))
f(X.class, this::run, Tool::new, (T) x, new int[] {1}, new int[2]);
// want (Call f (Member class X) (Member run # (This)) (Member new # Tool) (Wrap cast x T) (List # 1) (Other array_creation_expression # int (Other dimensions_expr # 2)))
f(new Base(1) { void run() {} });
// want (Call f (Call +New (Class (List (Call Base 1)) (Block (Function run +Declares (List) (Block) _ void)))))
f(a -> a, (b, c) -> {}, (T d) -> !d);
// want (Call f (Function (List (Param a)) (Block (Return a))) (Function (List (Param b) (Param c)) (Block)) (Function (List (Param d _ T)) (Block (Return (Operator ! d)))))
boolean is = a instanceof T t && b instanceof U ? c : d instanceof ns.R(int e);
// want (Assign = +Declares is (If (Operator && (Operator instanceof a (Assign = +Declares t _ T)) (Operator instanceof b U)) c (Operator instanceof d (Other record_pattern (Member R ns) (Other record_pattern_body (Assign = +Declares e _ int))))) boolean)
Outer.this.list.<T>add(i++);
// want (Call (Member add (Member list (This #))) (Assign += # i 1) (TypeArguments T))
if (a) b(); else if (c) {} else throw e;
// want (If a (Block (Call b)) (Block (If c (Block) (Block (Throw e)))))
for (final Tool t : tools) use(t);
// want (Loop +Declares (Assign = # t _ Tool) tools (Block (Call use t)))
for (int i = 0; i < n; i++) continue;
// want (Other for_statement # (Block (Assign = +Declares i 0 int) (Operator < i n) (Assign += # i 1) (Block (Other continue_statement #))))
while (a) break;
// want (Other while_statement a (Block (Other break_statement #)))
do a(); while (b);
// want (Other do_statement (Block (Call a)) b)
switch (name) { case "a": case "b": run(); break; default: fail(); }
// want (Switch name (Case (List "a" "b") (Block (Call run) (Other break_statement #))) (Case (List) (Block (Call fail))))
x = switch (a) { case B, C -> 1; case D d when e -> { yield 2; } default -> throw f; };
// want (Assign = x (Switch a (Case # (List B C) 1) (Case # (List (Assign = +Declares d _ D) (Other guard # e)) (Block (Wrap yield 2))) (Case # (List) (Block (Throw f)))))
try (Reader r = open(); other) { r.read(); } catch (A | B e) { log(e); } finally { done(); }
// want (Other try_with_resources_statement (Block (Assign = +Declares r (Wrap with (Call open)) Reader) (Wrap with other) (Call (Member read r))) (Other catch_clause (Block (Assign = +Declares e _ (Operator | A B)) (Call log e))) (Other finally_clause # (Block (Call done))))
assert a : "why";
// want (If # (Operator ! a) (Block (Throw "why")))
