<Panel.Body title="a &amp; b" open size={2} {...rest} />;
// want (Other jsx_element (Member Body Panel) (Pair "title" "a & b") (Pair "open" (Other)) (Pair "size" 2) (Spread rest))
<p>  Some <b>bold</b>{" "}{/* note */}{text}</p>;
// want (Other jsx_element "p" " Some " (Other jsx_element "b" "bold") " " text)
<>{items.map(item => <li>{item}</li>)}</>;
// want (Other jsx_element (Call (Member map items) (Function (List (Param item)) (Block (Return (Other jsx_element "li" item))))))
<a href="?a=1&b=2">Save & exit</a>;
// want (Other jsx_element "a" (Pair "href" "?a=1&b=2") "Save & exit")
