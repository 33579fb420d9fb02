use kit::server::{self, Tool, Table as Alias, names::*};
// want (Assign = +Declares +Imported server (Member server (Import "kit")))
// want (Assign = +Declares +Imported Tool (Member Tool (Member server (Import "kit"))))
// want (Assign = +Declares +Imported Alias (Member Table (Member server (Import "kit"))))
// want (Spread (Member names (Member server (Import "kit"))))

pub use crate::files::Reader;
// want (Assign = +Declares +Imported +Exported # Reader (Member Reader (Member files (Import "crate"))))

mod files;
// want (Assign = +Declares +Imported files (Member files (Import "self")))

mod inner {
    use super::*;
    pub const NAME: &str = super::PREFIX;
}
// want (Assign = +Declares +Imported inner (Import "self"))
// want (Assign = +Declares # NAME (Member PREFIX # (Import "self")) (Wrap & str))

/// What to read.
#[derive(Debug, kit::Schema)]
pub struct Input<'a> {
    /// Where it is.
    pub path: &'a str,
    #[serde(default, rename = "n")]
    size: [u8; 2],
}
// want (Class Input +Declares # (List) (Block (Assign = +Declares # path _ (Wrap & # str) (List (Decorator (Call doc "Where it is.")))) (Assign = +Declares size _ (Index # Array u8) (List (Decorator (Call serde default (Pair "rename" "n")))))) (List (Decorator (Call derive Debug (Member Schema # kit)))) _ "What to read.")

/// Not shown to a model.
struct Pair(pub i32, Vec<String>);
// want (Class Pair +Declares # (List) (Block (Assign = +Declares # 0 _ i32) (Assign = +Declares 1 _ (Index Vec String))))

enum Mode { Fast = 1, Slow { delay: u32 } }
// want (Class Mode +Declares +Enum # (List) (Block (Assign = +Declares +Static Fast 1) (Assign = +Declares +Static Slow _ (Class (List) (Block (Assign = +Declares delay _ u32))))))

trait Named: Send { const NAME: &str; type Input; fn run(&self) -> impl Future; }
// want (Class Named +Declares +Abstract # (List Send) (Block (Assign = +Declares +Static # NAME _ (Wrap & str)) (Assign = +Declares +Static # Input) (Function run +Declares (List (Param +Receiver # self)) _ _ (Wrap impl Future))))

#[tool_router]
impl Server {
    fn new<T: Clone + Named>() -> Self { Self { router: Self::router(), ..base } }

    /// Reads a file.
    ///
    /// Never writes.
    #[tool(name = "read", annotations(read_only_hint = true))]
    pub async fn read(&mut self, Parameters(Input { path, size: limit, .. }): Parameters<Input>) { open(path); }
}
// want (Class Server +Extension # (List) (Block (Function new +Declares +Static # (List (Param +TypeParameter T _ Named)) (Block (Return (Call +New (This) (Pair "router" (Call (Member router # (This)))) (Spread base)))) _ (This)) (Function read +Declares +Async # (List (Param +Receiver # self) (Param (List # (Map # (Pair "path" path) (Pair "size" limit) (Spread "_"))) _ (Index Parameters Input))) (Block (Call open path)) (List (Decorator (Call tool (Pair "name" "read") (Pair "annotations" (Map (Pair "read_only_hint" (Bool true))))))) _ "Reads a file.\nNever writes.")) (List (Decorator tool_router)))

impl<T> Handler for T where T: Named { type Output = Box<dyn Reply>; }
// want (Class Named +Extension # (List Handler) (Block (Assign = +Declares +Static # Output _ (Index Box (Wrap dyn Reply)))))

macro_rules! twice { ($e:expr) => { $e + $e }; }
// want (Assign = +Declares twice! (Other macro_definition (Other macro_rule # (Other token_tree_pattern (Other token_binding_pattern # (Other metavariable #) (Other fragment_specifier #))) (Other token_tree{ (Operator + (Other metavariable #) (Other metavariable #))))))
