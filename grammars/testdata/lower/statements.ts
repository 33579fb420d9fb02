if (a) b(); else if (c) { d() } else throw e;
// want (If a (Block (Call b)) (Block (If c (Block (Call d)) (Block (Throw e)))))
for (const [k, v] of entries) use(k);
// want (Loop +Declares (List k v) entries (Block (Call use k)))
for (var key in object) {}
// want (Loop +Declares +Keys +Hoisted key object (Block))
for await (item of stream) {}
// want (Loop # item stream (Block))
for (let i = 0; i < n; i++) continue;
// want (Other for_statement (Block (Assign = +Declares # i 0) (Operator < i n) (Assign += # i 1) (Block (Other continue_statement #))))
while (a) break;
// want (Other while_statement a (Block (Other break_statement #)))
do a(); while (b);
// want (Other do_statement (Block (Call a)) b)
switch (name) { case "a": case "b": run(); break; case C.D: { return } case "e": default: fail() }
// want (Switch name (Case (List "a" "b") (Block (Call run) (Other break_statement #))) (Case (List (Member D C)) (Block (Return))) (Case # (List "e") (Block (Call fail))))
try { a() } catch (e: unknown) { b(e) } finally { c() }
// want (Other try_statement # (Block (Call a)) (Other catch_clause (Block (Assign = +Declares e _ unknown) (Call b e))) (Other finally_clause # (Block (Call c))))
using handle = open();
// want (Assign = +Declares # handle (Call open))
let a: T, b!: U;
// want (Assign = +Declares # a _ T)
// want (Assign = +Declares # b _ U)
