package discover_test

import (
	"io/fs"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/discover"
)

// BenchmarkScan checks the same projects with 10,000 tools each.
func TestEachOfManyToolsKeepsItsOwnHandler(t *testing.T) {
	const n = 300
	for _, large := range largeProjects {
		t.Run(large.name, func(t *testing.T) {
			t.Parallel()
			inv := scanTexts(t, large.generate(n))
			if len(inv.Actions) != n || len(inv.Unresolved)+len(inv.Gaps) > 0 {
				t.Fatalf(
					"%d actions, %d unresolved entries and %d gaps; want %d actions only",
					len(inv.Actions),
					len(inv.Unresolved),
					len(inv.Gaps),
					n,
				)
			}
			for _, action := range inv.Actions {
				works := slices.DeleteFunc(
					reachedBy(action.Handler),
					func(name string) bool { return !strings.Contains(name, "work") },
				)
				if works = slices.Compact(works); len(works) != 1 || !strings.HasSuffix(works[0], "work"+action.Name[1:]) {
					t.Fatalf("%s reaches %.200v", action.Name, strings.Join(works, " "))
				}
			}
		})
	}
}

// endlessProjects would not end, or not fit in memory, if they were evaluated as they are written.
var endlessProjects = map[string]project{
	"constants in a cycle": {
		"a.ts": typeScriptServer + `import { b } from "./b.js"; export const a = b; server.tool(a, () => "");`,
		"b.ts": `import { a } from "./a.js"; export const b = a + "x";`,
	},
	"re-exports in a cycle": {
		"a.ts":  typeScriptServer + `import { name } from "./m0.js"; server.tool(name, () => "");`,
		"m§.ts": `export * from "./m¶.js"; export * from "./m0.js"; export * from "./m1.js"; export * from "./m2.js";`,
	},
	"wildcard imports in a cycle": {
		"a.py":  pythonServer + "from m0 import *\nmcp.tool(lambda: 1, name=NAME)\n",
		"m§.py": "from m¶ import *\nfrom m0 import *\nfrom m1 import *\nfrom m2 import *\n",
	},
	"classes in a cycle": {
		"a.ts": typeScriptServer + `class A extends B {} class B extends A {} server.tool(new A().name, () => "");`,
	},
	"a recursive wrapper": {
		"a.ts": typeScriptServer + `function add(name) { server.tool(name, () => ""); add(name + "a"); add(name + "b"); ` +
			`} add("t");`,
	},
	"mutually recursive wrappers": {
		"a.py": pythonServer + "def a(name):\n    mcp.tool(a, name=name)\n    b(name + 'a')\ndef b(name):\n    a(name + " +
			"'b')\n    b(name + 'c')\na('t')\n",
	},
	"a recursive name": {
		"a.ts": typeScriptServer + `const name = (n) => name(n + "a") + name(n + "b"); server.tool(name("t"), () => "");`,
	},
	"a function given to itself": {
		"a.ts": typeScriptServer + `const again = (f) => f(f); server.tool(again(again), () => "");`,
	},
	"a list that holds itself": {
		"a.py": "from agents import Agent\ntools = [other]\ntools.append(tools)\ntools.extend(tools)\nAgent(name='a', " +
			"tools=tools)\n",
	},
	"a schema that holds itself": {
		"a.ts": typeScriptServer + `const s = { type: "object", properties: {} }; s.properties.a = s; s.properties.b = ` +
			`s; server.registerTool("t", { inputSchema: s }, () => "");`,
	},
	"a doubling list": {
		"a.ts": typeScriptServer + `const l0 = ["t"];« const l¶ = [...l§, ...l§];» for (const name of l§) ` +
			`server.tool(name, () => "");`,
	},
	"a doubling sum of lists": {
		"a.py": "from agents import Agent\nl0 = [other]\n«l¶ = l§ + l§\n»Agent(name='a', tools=l§)\n",
	},
	"a doubling nested list": {
		"a.ts": typeScriptServer + `const l0 = ["t"];« const l¶ = [l§, l§];» for (const name of l§.flat(99)) ` +
			`server.tool(name, () => "");`,
	},
	"a doubling map": {
		"a.ts": typeScriptServer + `const m0 = { t: 1 };« const m¶ = { ...m§, ...m§ };» for (const name in m§) ` +
			`server.tool(name, () => "");`,
	},
	"a doubling schema": {
		"a.ts": typeScriptServer + `const s0 = {};« const s¶ = { type: "object", properties: { a: s§, b: s§ } };» ` +
			`server.registerTool("t", { inputSchema: s§ }, () => "");`,
	},
	"a doubling name": {
		"a.ts": typeScriptServer + `const s0 = "t";« const s¶ = s§ + s§;» server.tool(s§, () => "");`,
	},
	"a doubling description": {
		"a.py": pythonServer + "s0 = 't'\n«s¶ = f'{s§}{s§}'\n»mcp.tool(lambda: 1, name='t', description=s§)\n",
	},
	"a doubling join": {
		"a.py": pythonServer + "s0 = 't'\n«s¶ = s§.join([s§, s§])\n»mcp.tool(lambda: 1, name=s§)\n",
	},
	"a squaring replacement": {
		"a.py": pythonServer + "s0 = 'tt'\n«s¶ = s§.replace('t', s§)\n»mcp.tool(lambda: 1, name=s§)\n",
	},
	"a squaring format": {
		"a.py": pythonServer + "s0 = '{0}{0}'\n«s¶ = s§.format(s§)\n»mcp.tool(lambda: 1, name=s§)\n",
	},
	"a huge repetition": {
		"a.py": pythonServer + "for name in ['t' * 10**12] * 999999999999:\n    mcp.tool(lambda: 1, name=name)\n",
	},
	"doubling choices": {
		"a.ts": typeScriptServer + `const s0 = "t";« const s¶ = s§ + (on§ ? "a" : "b");» server.tool(s§, () => "");`,
	},
	"doubling calls": {
		"a.ts": typeScriptServer + `function f0(name) { server.tool(name, () => ""); }« function f¶(name) { f§(name + ` +
			`"a"); f§(name + "b"); }» f§("t");`,
	},
	"doubling results": {
		"a.ts": typeScriptServer + `const f0 = (n) => [n];« const f¶ = (n) => [...f§(n + "a"), ...f§(n + "b")];» for ` +
			`(const name of f§("t")) server.tool(name, () => "");`,
	},
	"doubling handlers": {
		"a.ts": typeScriptServer + `const f0 = (n) => work(n);« const f¶ = (n) => f§(n + "a") + f§(n + "b");» ` +
			`server.tool("t", f§);`,
	},
	"doubling bases": {
		"a.py": pythonServer + "class A0: pass\nclass B0: pass\n«class A¶(A§, B§): pass\nclass B¶(A§, B§): " +
			"pass\n»mcp.tool(A§().run, name=A§().name)\n",
	},
	"nested loops": {
		"a.ts": typeScriptServer + `«for (const n§ of ["a", "b", "c"]) »server.tool("t"« + n§», () => "");`,
	},
	"a server mounted in itself": {"a.py": pythonServer + "@mcp.tool\ndef t(): pass\nmcp.mount(mcp, prefix='again')\n"},
	"servers mounted in a ring": {
		"a.py": pythonServer + "«s§ = FastMCP('s§')\n»s§ = s0\n@s0.tool\ndef t(): pass\n«s§.mount(s¶, prefix='p')\n»",
	},
	"doubling mounts": {
		"a.py": pythonServer + "s0 = mcp\n@s0.tool\ndef t(): pass\n«s¶ = FastMCP('s¶')\ns¶.mount(s§, " +
			"prefix='a')\ns¶.mount(s§, prefix='b')\n»",
	},
	"doubling empty mounts": {
		"a.py": pythonServer + "s0 = mcp\n«s¶ = FastMCP('s¶')\ns¶.mount(s§, prefix='a')\ns¶.mount(s§, " +
			"prefix='b')\n»@s§.tool\ndef t(): pass\n",
	},
	"agents in a ring": {
		"a.py": "from agents import Agent\n«def a§(): return Agent(name='a§', handoffs=[a¶(), a0()], tools=[other])\n»",
	},
}

func TestEndlessProjectsGiveAToolOrSaySo(t *testing.T) {
	for name, endless := range endlessProjects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inv, err := discover.Scan(
				folderOf(endless.generate(60)),
				discover.Options{Limits: discover.Limits{Steps: testSteps}},
			)
			if err != nil {
				t.Fatal(err)
			}
			if len(inv.Actions)+len(inv.Unresolved) == 0 {
				t.Error("no action and no unresolved entry")
			}
		})
	}
}

// Every chain of narrowings is a value of its own, and together they would use up the steps.
func TestAQueryThatIsNarrowedOftenStaysWithinTheSteps(t *testing.T) {
	narrowed := project{"a.ts": typeScriptServer +
		`import { all } from "db"; const q0 = all();« const q¶ = on§ ? q§.a§() : q§;» q§.tool("t", () => "");`}
	inv, err := discover.Scan(folderOf(narrowed.generate(20)), discover.Options{Limits: discover.Limits{Steps: testSteps}})
	if err != nil {
		t.Fatal(err)
	}
	if got := spell(inv); got != "a.ts:3 tool=t" {
		t.Errorf("got %s", got)
	}
}

// These projects give the same result with or without a bound, so the test is of what they allocate.
// Each limit is about twice what the scan needs, and under half of what it needs without its bound.
func TestCostlyQuestionsShareTheirSteps(t *testing.T) {
	for _, costly := range []struct {
		name         string
		n, megabytes int
		project      project
	}{
		{"writers that pass a list to each other", 20, 20, project{"a.py": "from agents import Agent\n" +
			"«def f§(kit):\n    kit.append(make())\n    f¶(kit)\n    f¶(kit)\n    f0(kit)\n»" +
			"kit = []\nf0(kit)\nAgent(name='a', tools=kit)\n"}},
		{"one agent in many contexts", 60, 130, project{"a.py": "from agents import Agent\ndef f0(name): return name\n" +
			"«def f¶(name): return f§(name + 'a') + f§(name + 'b')\n»" +
			"def make(name): Agent(name=name, instructions=f§(name), tools=[f0])\n«make('a§')\n»"}},
		{"many records that may be tools", 60, 160, project{"a.ts": `reply.tool_calls; const f0 = (n) => n;` +
			`« const f¶ = (n) => f§(n + "a") + f§(n + "b");»` +
			`« const t§: Tool = { name: f60("§"), description: "T.", parameters: {} };»`}},
	} {
		// The first scan of a language loads what is known of it.
		scanTexts(t, costly.project.generate(1))
		fsys := folderOf(costly.project.generate(costly.n))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		inv, err := discover.Scan(fsys, discover.Options{Limits: discover.Limits{Steps: testSteps}})
		runtime.ReadMemStats(&after)
		if err != nil {
			t.Fatal(err)
		}
		if len(inv.Actions)+len(inv.Unresolved) == 0 {
			t.Errorf("%s: no action and no unresolved entry", costly.name)
		}
		if got := int((after.TotalAlloc - before.TotalAlloc) >> 20); got > costly.megabytes {
			t.Errorf("%s: allocated %d MiB, want at most %d", costly.name, got, costly.megabytes)
		}
	}
}

// testSteps keeps the tests that use up the budget quick.
const testSteps = 20_000

func TestLimitOfStepsIsReported(t *testing.T) {
	chain := project{"a.ts": typeScriptServer + `const s0 = "t";« const s¶ = s§;» server.tool(s§, () => "");`}.generate(20)
	if got := spell(scanTexts(t, chain)); got != "a.ts:3 tool=t" {
		t.Errorf("by default: %s", got)
	}
	inv, err := discover.Scan(folderOf(chain), discover.Options{Limits: discover.Limits{Steps: 20}})
	if err != nil {
		t.Fatal(err)
	}
	if got := spell(inv); got != "a.ts:3 unresolved=evaluation_limit" {
		t.Errorf("with 20 steps: %s", got)
	}
}

// A question may run out of steps anywhere, and then gets values that the code around it seldom sees.
func TestRunningOutOfStepsIsNeverAFault(t *testing.T) {
	eachFixture(t, func(t *testing.T, fsys fs.FS) {
		random := rand.New(rand.NewPCG(1, uint64(len(t.Name()))))
		for _, most := range []int{4, 20, 100} {
			limits := discover.Limits{Steps: 1 + random.IntN(most)}
			if _, err := discover.Scan(fsys, discover.Options{Limits: limits}); err != nil {
				t.Errorf("with %d steps: %v", limits.Steps, err)
			}
		}
	})
}

// Each field is copied from the other class, whose objects are known only by their type.
func TestClassesThatCopyEachOtherAreFollowedToTheEnd(t *testing.T) {
	inv := scanTexts(t, project{"Notes.java": `import dev.langchain4j.agent.tool.Tool;
import java.util.*;
class Notes {
  private final List<Page> pages;
  Notes(Builder builder) { this.pages = builder.pages.isEmpty() ? null : new ArrayList<>(builder.pages); }
  @Tool("Open") void open(int at) { pages.get(at).open(); }
}
class Page { void open() {} }
class Builder {
  List<Page> pages;
  «void copy§(Notes notes) { this.pages = notes.pages.isEmpty() ? null : new ArrayList<>(notes.pages); }»
}`}.generate(3))
	if len(inv.Actions) != 1 || len(inv.Open) > 0 {
		t.Errorf("got %s, and %d open packages", spell(inv), len(inv.Open))
	}
}

// The searches of a scan have bounds of their own. In each of these projects,
// one tool is easy to find and "extra" lies past such a bound.
func TestAToolPastABoundIsNeverSilent(t *testing.T) {
	const (
		wrapper = typeScriptServer + `export function offer(name) { server.tool(name, () => ""); } offer("near");`
		table   = typeScriptServer + `export const names = ["near"]; for (const name of names) server.tool(name, () => "");`
		method  = typeScriptServer + `class Host { offer(name) { server.tool(name, () => ""); } } export const host = ` +
			`new Host(); host.offer("near");`
	)
	for name, distant := range map[string]project{
		"many files call a wrapper": {"a.ts": wrapper, "m§.ts": `import { offer } from "./a.js"; offer("t§");`,
			"z.ts": `import { offer } from "./a.js"; offer("extra");`},
		"many files share its name": {"a.ts": wrapper, "m§.ts": "function offer() {} offer();",
			"z.ts": `import { offer } from "./a.js"; offer("extra");`},
		"many files call a method": {"a.ts": method, "m§.ts": "shop.offer();",
			"z.ts": `import { host } from "./a.js"; host.offer("extra");`},
		"many files call a field": {
			"a.ts": typeScriptServer + `export const host = { offer: (name) => server.tool(name, () => "") }; ` +
				`host.offer("near");`,
			"m§.ts": "shop.offer();", "z.ts": `import { host } from "./a.js"; host.offer("extra");`,
		},
		"many files read a table": {"a.ts": table, "m§.ts": "const names = []; names.push(1);",
			"z.ts": `import { names as held } from "./a.js"; const again = held; again.push("extra");`},
		"a wrapper is renamed often": {
			"a.ts": wrapper, "z.ts": `import { f0 } from "./m0.js"; f0("extra");`,
			"m§.ts": `export { f¶ as f§ } from "./m¶";`, "m120/index.ts": `export { offer as f120 } from "../a.js";`,
		},
		"a wrapper has many aliases": {"a.ts": wrapper + `const f0 = offer;« const f¶ = f§;» f§("extra");`},
		"a wrapper is wrapped often": {"a.ts": wrapper + `const f0 = (n) => offer(n);« const f¶ = (n) => f§(n);» ` +
			`f§("extra");`},
		"a table has many aliases": {"a.ts": table + `const l0 = names;« const l¶ = l§;» l§.push("extra");`},
		"a server is passed on often": {"a.ts": wrapper + `const f0 = (s) => s.tool("extra", () => "");« const f¶ = (s) ` +
			`=> f§(s);» f§(server);`},
		"a list is nested deeply": {"a.py": "from agents import Agent\nfrom toolkit import extra\nAgent(name='a', " +
			"tools=«[*»[extra]«]»)\n"},
		"a class has many bases": {"a.py": "from langchain_core.tools import BaseTool\nclass C0(BaseTool):\n    " +
			"name = 'near'\n«class C¶(C§): pass\n»class Last(C§):\n    name = 'extra'\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if inv := scanTexts(t, distant.generate(120)); !hasExtra(inv) && doubts(inv) == nil {
				t.Errorf("only %.100q", spell(inv))
			}
		})
	}
}
