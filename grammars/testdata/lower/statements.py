if a:
    pass
elif b:
    raise E from c
else:
    del (d, e)
# want (If a (Block) (Block (If b (Block (Throw E c)) (Block (Other delete_statement d e)))))
for a, b in c:
    continue
else:
    done()
# want (Loop (List a b) c (Block (Other continue_statement #)))
# want (Other else_clause # (Block (Call done)))
while a:
    break
# want (Other while_statement # a (Block (Other break_statement #)))
with a() as b, c:
    use(b)
# want (Other with_statement (Assign = b (Wrap with (Call a))) (Wrap with c) (Block (Call use b)))
with (a if b else c as d):
    pass
# want (Other with_statement (Assign = d (Wrap with (If b a c))) (Block))
try:
    a()
except (A, B) as e:
    b(e)
finally:
    c()
# want (Other try_statement # (Block (Call a)) (Other except_clause (Assign = e _ (List # A B)) (Block (Call b e))) (Other finally_clause # (Block (Call c))))
assert a, "why"
# want (If # (Operator ! a) (Block (Throw "why")))
match name:
    case "a" | Kind.B | -1:
        run()
    case Point(x, y=0) if x:
        pass
    case [first, *others]:
        pass
    case _:
        fail()
# want (Switch name (Case (List "a" (Member B Kind) (Operator - 1)) (Block (Call run))) (Case (List (Other class_pattern Point (Assign = x) (Pair "y" 0))) (Block (If x (Block)))) (Case (List (List (Assign = first) (Other splat_pattern # (Assign = others)))) (Block)) (Case (List) (Block (Call fail))))
